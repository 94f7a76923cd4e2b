import type { ReactElement } from "react";
import type { Format } from "../../generated/types";
import { useView } from "../project";
import { CardFace } from "./CardFace";

/** A token is shown smaller than a card, but no smaller than this share of the slot. */
const LEAST = 0.7;

/** A card of any size and shape, in the middle of a place that has the shape of the game's usual cards. */
export function CardSlot({ face, format }: { face: string | null; format: Format }): ReactElement {
  const { width, height } = useView((view) => view.game);
  const card = <CardFace face={face} format={format} alt="" />;
  if (format.width === width && format.height === height) return card;
  const fit = Math.min(width / format.width, height / format.height);
  const share = ((format.width * fit) / width) * Math.max(LEAST, Math.min(1, 1 / fit));
  return (
    <span className="card-slot" style={{ aspectRatio: `${width} / ${height}`, "--share": share }}>
      {card}
    </span>
  );
}
