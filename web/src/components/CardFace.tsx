import { ImageOff } from "lucide-react";
import { type ReactElement, useEffect, useRef, useState } from "react";
import type { Drawn, Format } from "../../generated/types";
import { useFace, useView } from "../project";
import { classes } from "../ui";
import { InlineSvg } from "./InlineSvg";
import "./components.css";

interface CardFaceProps {
  /** The id of a face or a page. */
  face: string | null;
  /** Empty where the card's name stands beside it. */
  alt: string;
  /** Drawn before all others: the card that is being edited. */
  urgent?: boolean;
  /** Shown in place of `face`, and changed in place: for a card that follows typing. */
  drawn?: Drawn | null;
  /** A card's size and shape. Without it, they are those of the game's usual cards. */
  format?: Format;
  /** In millimetres, for a page. */
  size?: { width: number; height: number };
  className?: string;
}

const CORNER_MM = 3;

/** A drawn card, as wide as its place. It is drawn once it is near the screen, and never blinks when it changes. */
export function CardFace({ face, alt, urgent = false, drawn, format, size, className }: CardFaceProps): ReactElement {
  const game = useView((view) => view.game);
  const { width, height } = size ?? format ?? game;
  const ref = useRef<HTMLSpanElement>(null);
  const [near, setNear] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setNear(entries.at(-1)?.isIntersecting ?? false), {
      rootMargin: "300px",
    });
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  const { url, current, failed } = useFace(!drawn && (near || urgent) ? face : null, { urgent });
  const corner = size ? 0 : 100 * (format?.radius || Math.min(CORNER_MM, width / 20));
  const isHexagon = format !== undefined && format.corners.length > 0;
  return (
    <span
      ref={ref}
      className={classes("card-face", isHexagon && "hexagon", className)}
      style={{ aspectRatio: `${width} / ${height}`, borderRadius: `${corner / width}% / ${corner / height}%` }}
      data-face={drawn?.face ?? (current ? face : undefined)}
    >
      {drawn ? (
        <InlineSvg svg={drawn.svg} label={alt} />
      ) : failed ? (
        <span className="card-face-failed">
          <ImageOff aria-hidden />
          This cannot be drawn
        </span>
      ) : (
        face && url && <img src={url} alt={alt} draggable={false} />
      )}
    </span>
  );
}
