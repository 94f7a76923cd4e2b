import type { ReactElement } from "react";
import { Button, Notice, Spinner } from "../ui";
import type { Pack } from "./packs";

/** Says that a library is on its way, or that it did not come. */
export function PackStatus({ pack, what }: { pack: Pack<unknown>; what: string }): ReactElement | null {
  if (pack.data) return null;
  if (!pack.retry) return <Spinner label={`Fetching the ${what}`} />;
  return (
    <Notice
      tone="warning"
      actions={
        <Button size="small" onClick={pack.retry}>
          Try again
        </Button>
      }
    >
      The {what} could not be fetched. They need the internet the first time, and then work without it.
    </Notice>
  );
}
