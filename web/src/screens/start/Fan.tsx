import { type ReactElement, useEffect, useState } from "react";
import { useApp } from "../../project/context";
import { svgUrl } from "../../project/faces";
import { classes } from "../../ui";

/** The starters never change, so their covers are drawn once for as long as the page is open. */
const covers = new Map<string, string[]>();

interface FanProps {
  starter: string;
  cards: number;
  className?: string;
}

/** A starter's first cards, spread like a hand. */
export function Fan({ starter, cards, className }: FanProps): ReactElement {
  const { core } = useApp();
  const key = `${starter} ${cards}`;
  const [urls, setUrls] = useState(covers.get(key) ?? []);
  useEffect(() => {
    if (covers.has(key)) return;
    core.call("cover", { id: starter, count: cards }, { background: true }).then(
      (faces) => setUrls(covers.set(key, faces.map(svgUrl)).get(key)!),
      // The tile works without its picture.
      () => {},
    );
  }, [core, key, starter, cards]);

  // The first card lies on top, in the middle, and the others go left and right by turns.
  const place = (at: number): number => Math.ceil(at / 2) * (at % 2 ? -1 : 1) + (urls.length % 2 ? 0 : 0.5);
  return (
    <span className={classes("hand", className)}>
      {urls.map((url, at) => (
        <img key={url} src={url} alt="" draggable={false} style={{ "--place": place(at), zIndex: -at }} />
      ))}
    </span>
  );
}
