import { createContext, type ReactElement, use, useEffect, useRef } from "react";
import type { LogLine } from "../../../generated/types";
import { classes } from "../../ui";

/** How many players have cards with tags such as [B2]. It is 0 in a game without tags. */
export const TaggedPlayers = createContext(0);

/** Words from the core. The tag after a card's name becomes a dot in its player's colour. */
export function Words({ text }: { text: string }): ReactElement {
  const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ".slice(0, use(TaggedPlayers));
  const pieces = letters ? text.split(new RegExp(` \\[([${letters}])\\d+\\]`)) : [text];
  return (
    <>{pieces.map((piece, at) => (at % 2 ? <i key={at} className={`dot seat-${letters.indexOf(piece)}`} /> : piece))}</>
  );
}

/** All that has happened, scrolled to its end. */
export function Log({ lines, className }: { lines: LogLine[]; className?: string }): ReactElement {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => void ref.current?.scrollTo({ top: ref.current.scrollHeight }), [lines.length]);
  return (
    <div ref={ref} className={classes("log", className)} role="region" aria-label="What happened" tabIndex={0}>
      {lines.length === 0 && <p className="muted">Nothing has happened yet.</p>}
      {lines.map(({ text, heading }, at) => (
        <p key={at} className={classes(heading && "log-heading")}>
          <Words text={text} />
        </p>
      ))}
    </div>
  );
}
