import { CircleAlert, Lock, TriangleAlert } from "lucide-react";
import { type ReactElement, memo, useEffect, useRef, useState } from "react";
import type { CardView } from "../../generated/types";
import { href } from "../project";
import { CardSlot } from "./CardSlot";

/** The height in pixels of the name under a tile. */
export const CAPTION = 30;

const PAUSE_MS = 600;

interface CardTileProps {
  card: CardView;
  /** It is the card that is open. */
  current?: boolean;
  /** It takes the focus when it appears, if nothing else has it. */
  focus?: boolean;
}

/** A card with its name, as a link to its form. */
export const CardTile = memo(function CardTile({ card, current, focus }: CardTileProps): ReactElement {
  const link = useRef<HTMLAnchorElement>(null);
  useEffect(() => {
    if (focus && document.activeElement === document.body) link.current?.focus({ preventScroll: true });
  }, [focus]);
  // The open card is on screen twice, and its large copy should not have to share each key press with this one.
  const [settled, setSettled] = useState(card.front);
  useEffect(() => {
    if (settled === card.front) return;
    const timer = setTimeout(() => setSettled(card.front), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [card.front, settled]);
  return (
    <a ref={link} className="card-tile" href={href({ screen: "cards", id: card.id })} aria-current={current}>
      <CardSlot face={current ? settled : card.front} format={card.format} />
      <span className="card-caption">
        {card.origin === "builtIn" && <Lock size={13} role="img" aria-label="Comes with the game:" />}
        <span className="ellipsis">{card.name || "No name"}</span>
        {card.copies !== 1 && <small title="Copies that are printed">×{card.copies}</small>}
      </span>
      <ProblemMark card={card} />
    </a>
  );
});

export function ProblemMark({ card: { severity } }: { card: CardView }): ReactElement | null {
  if (severity !== "error" && severity !== "warning") return null;
  const Icon = severity === "error" ? CircleAlert : TriangleAlert;
  return (
    <span className={`problem-mark ${severity}`} role="img" aria-label="Has a problem">
      <Icon size={18} aria-hidden />
    </span>
  );
}
