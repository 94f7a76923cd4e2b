import type { ReactElement } from "react";
import type { Side } from "../../generated/types";
import { Segmented } from "../ui";

const SIDES = [
  { value: "front", label: "Front" },
  { value: "back", label: "Back" },
] as const;

export function SideSwitch(props: { value: Side; onChange: (side: Side) => void }): ReactElement {
  return <Segmented label="Side" className="side-switch" options={SIDES} {...props} />;
}
