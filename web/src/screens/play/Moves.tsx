import { ArrowLeftRight, Check, Hand, type LucideIcon, Shield, SkipForward, Sparkles, Swords } from "lucide-react";
import type { ReactElement } from "react";
import type { TableCard, Verb } from "../../../generated/types";
import { Button } from "../../ui";
import { Words } from "./Log";
import type { Offer, Offers } from "./scene";

const ICONS: Record<Verb, LucideIcon> = {
  attack: Swords,
  block: Shield,
  power: Sparkles,
  switch: ArrowLeftRight,
  pick: Hand,
  pass: SkipForward,
  other: Check,
};

interface MovesProps {
  offers: Offers;
  /** Every card of the scene. */
  cards: TableCard[];
  /** The enemy's card, if there is only one. It needs no naming. */
  rival: TableCard | undefined;
  onMove: (move: Offer) => void;
}

/** A big button for each move on offer. A move that has no caption, or names a card out of sight, shows its label. */
export function Moves({ offers: { shown, chosen }, cards, rival, onMove }: MovesProps): ReactElement {
  function words({ caption, card, targets, verb, label }: Offer): { title: string; whom?: string } {
    const named = [card, ...targets].map((key) => cards.find(({ playsAs }) => playsAs === key));
    if (caption === null || named.includes(undefined)) return { title: label };
    const [actor, ...others] = named as [TableCard, ...TableCard[]];
    const whom = others.map(name).join(" and ");
    if (verb === "switch") return { title: caption, whom: `${name(actor)} for ${whom}` };
    const by = actor.playsAs === chosen?.playsAs ? "" : name(actor);
    if (!by && others.length === 1 && others[0] === rival) return { title: caption };
    return { title: caption, whom: [by, whom && `→ ${whom}`].filter(Boolean).join(" ") };
  }
  /** Two cards of one name are told apart by their hearts. */
  function name(card: TableCard): string {
    const concerns = ({ playsAs }: TableCard): boolean =>
      shown.some((move) => move.card === playsAs || move.targets.includes(playsAs));
    const hasTwin = cards.some(
      (other) => other.name === card.name && other.playsAs !== card.playsAs && concerns(other),
    );
    const hearts = card.stats.find(({ measure }) => measure === "hearts");
    return hasTwin && hearts ? `${card.name} (${hearts.now} ♥)` : card.name;
  }
  return (
    <div className="moves" role="group" aria-label="Moves">
      {shown.map((move) => {
        const { title, whom } = words(move);
        return (
          <Button
            key={move.index}
            className={`move verb-${move.verb}`}
            icon={ICONS[move.verb]}
            onClick={() => onMove(move)}
          >
            <span>
              <strong>
                <Words text={title} />
              </strong>{" "}
              {whom && <span>{whom}</span>} {move.detail && <small>{move.detail}</small>}
            </span>
          </Button>
        );
      })}
    </div>
  );
}
