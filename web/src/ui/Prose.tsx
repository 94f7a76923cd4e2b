import type { ReactElement } from "react";

/** A message from the core. What stands between backticks is shown as code, and all of it stays text. */
export function Prose({ text }: { text: string }): ReactElement {
  const pieces = text.split(/`([^`]+)`/);
  return <>{pieces.map((piece, index) => (index % 2 ? <code key={index}>{piece}</code> : piece))}</>;
}
