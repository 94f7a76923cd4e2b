import type { ReactElement } from "react";
import { Spinner } from "../ui";
import { Refusal } from "./NameInput";

/** What a screen shows until the core's first answer comes, or if the core refuses. */
export function Waiting({ error }: { error: string | null }): ReactElement {
  return <div className="waiting">{error === null ? <Spinner label="Loading" /> : <Refusal reason={error} />}</div>;
}
