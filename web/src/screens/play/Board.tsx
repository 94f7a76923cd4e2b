import { Plus } from "lucide-react";
import { type MouseEvent, type ReactElement, useLayoutEffect, useRef, useState } from "react";
import type {
  Area,
  Playthrough,
  TableCard,
  TableMove,
  TablePile,
  TableScene,
  TableSide,
} from "../../../generated/types";
import { useView } from "../../project";
import { classes } from "../../ui";
import { Back, Face, Piece } from "./Piece";
import { Plate } from "./Plate";
import { arrange, middleOf, type Offer, type Offers, placesIn } from "./scene";

const ROWS: Partial<Record<Area, string>> = { frontRow: "Front row", backRow: "Back row" };

/** What the cards on the screen need in order to be played. */
export interface Handling {
  moves: TableMove[];
  offers: Offers;
  onTap: (card: TableCard, event: MouseEvent) => void;
  onMove: (move: Offer) => void;
}

interface BoardProps {
  game: Playthrough;
  scene: TableScene;
  turn: number | null;
  handling: Handling;
}

/** The middle of the table. The players sit abreast or face each other, whichever makes the cards larger. */
export function Board({ game, scene, turn, handling }: BoardProps): ReactElement {
  const { width, height } = useView((view) => view.game);
  const ref = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setRoom(entry.contentRect));
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  const placesOf = (side: TableSide): number => middleOf(side).reduce((sum, pile) => sum + placesIn(pile), 0);
  const least = game.double ? 2 : 1;
  const places = Math.max(least, ...scene.sides.map(placesOf));
  const { abreast, card } = arrange(room, scene.sides.length, places, width / height);
  const own = scene.sides.at(-1);
  const { chosen, shown } = handling.offers;
  const pick = shown.find((move) => move.verb === "pick" && move.card === chosen?.playsAs);
  const isRow = abreast === scene.sides.length;
  return (
    <div
      ref={ref}
      className={classes("board", isRow ? "abreast" : "facing")}
      style={{ "--abreast": abreast, "--card": `${card}px` }}
    >
      {scene.sides.map((side) => (
        <div key={side.player} className={classes("side", `seat-${side.player}`, side === own && "own")}>
          <Plate game={game} side={side} isOwn={side === own} hasTurn={side.player === turn} />
          <div className="side-line">
            {middleOf(side).map((pile) => (
              <Places key={pile.area} pile={pile} side={side} isOwn={side === own} handling={handling} />
            ))}
            {times(least - placesOf(side), (at) => (
              <Free
                key={at}
                move={side === own && at === 0 ? pick : undefined}
                card={chosen}
                onMove={handling.onMove}
              />
            ))}
          </div>
        </div>
      ))}
    </div>
  );
}

function times(count: number, make: (at: number) => ReactElement): ReactElement[] {
  return Array.from({ length: Math.max(0, count) }, (_, at) => make(at));
}

interface PlacesProps {
  pile: TablePile;
  side: TableSide;
  isOwn: boolean;
  handling: Handling;
}

function Places({ pile, side, isOwn, handling }: PlacesProps): ReactElement | null {
  if (placesIn(pile) === 0) return null;
  const label = ROWS[pile.area];
  const move = isOwn ? handling.offers.shown.find(({ area }) => area === pile.area) : undefined;
  return (
    <div className={`places area-${pile.area}`} role={label && "group"} aria-label={label} data-label={label}>
      {pile.cards.map((card) => (
        <Tappable key={card.key} card={card} handling={handling} />
      ))}
      {times(pile.hidden, (at) => (
        <span key={at} className="tappable" role="img" aria-label="A card face down">
          <Back design={side.back} />
        </span>
      ))}
      {times(pile.free, (at) => (
        <Free
          key={at}
          move={move}
          card={placesIn(pile) === 1 ? handling.offers.chosen : undefined}
          onMove={handling.onMove}
        />
      ))}
    </div>
  );
}

/** A free place. If the chosen card can go there, a tap puts it there; the keyboard uses the move's own button. */
function Free({ move, card, onMove }: { move?: Offer; card?: TableCard; onMove: Handling["onMove"] }): ReactElement {
  if (!move) return <span className="place" />;
  return (
    <button
      type="button"
      className="place open"
      tabIndex={-1}
      aria-label={`Put it here: ${move.caption ?? move.label}`}
      onClick={() => onMove(move)}
    >
      {card && <Face card={card} />}
      <Plus aria-hidden />
    </button>
  );
}

function Tappable({ card, quiet, handling }: { card: TableCard; quiet?: boolean; handling: Handling }): ReactElement {
  const { moves, offers, onTap } = handling;
  const isChosen = card === offers.chosen;
  const isTarget = !isChosen && offers.shown.some((move) => move.targets.includes(card.playsAs));
  const isReady = moves.some((move) => move.card === card.playsAs);
  return (
    <button
      type="button"
      className={classes("tappable", isReady && "ready", isTarget && "target")}
      aria-pressed={isChosen}
      onClick={(event) => onTap(card, event)}
    >
      <Piece card={card} quiet={quiet} />
    </button>
  );
}

/** The holder's own cards, along the near edge. It keeps its room when it is empty, so the table does not jump. */
export function Hand({ pile, handling }: { pile: TablePile | undefined; handling: Handling }): ReactElement {
  return (
    <div className="own-hand" role="group" aria-label={pile?.area === "deck" ? "Your deck" : "Your hand"}>
      {pile?.cards.map((card) => (
        <div key={card.key}>
          <Tappable card={card} quiet handling={handling} />
        </div>
      ))}
    </div>
  );
}
