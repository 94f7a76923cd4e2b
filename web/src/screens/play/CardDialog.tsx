import { ArrowLeftRight, Minus, Plus, ShieldPlus, Skull, Zap } from "lucide-react";
import type { ReactElement } from "react";
import type { TableCard } from "../../../generated/types";
import { Refusal, useRefusal } from "../../components";
import { Button, Dialog, Disclosure, IconButton, capitalize } from "../../ui";
import { Face, Stat } from "./Piece";

const CHANGES = [
  { change: "stun 1", label: "Stun for a turn", icon: Zap },
  { change: "shield 1", label: "Add 1 shield", icon: ShieldPlus },
  { change: "switch", label: "Switch out", icon: ArrowLeftRight },
  { change: "defeat", label: "Defeat", icon: Skull },
];

interface CardDialogProps {
  card: TableCard;
  /** The text of the power that is being applied by hand. */
  byHand: string | null;
  /** Null while the card cannot be changed by hand. */
  onChange: ((change: string) => Promise<void>) | null;
  onClose: () => void;
}

/** A card from close up, with the buttons that apply a power which has only a text. */
export function CardDialog({ card, byHand, onChange, onClose }: CardDialogProps): ReactElement {
  const [refusal, attempt] = useRefusal();
  const controls = onChange && (
    <div className="stack tight by-hand">
      {card.stats.map((stat) => {
        const step = (by: string): void => void attempt(onChange(`${stat.measure} ${by}`));
        return (
          <div key={stat.measure} className="row">
            <span className="grow">{capitalize(stat.measure)}</span>
            <IconButton
              variant="plain"
              icon={Minus}
              label={`${capitalize(stat.measure)}: less`}
              onClick={() => step("-1")}
            />
            <output>
              <Stat stat={stat} />
            </output>
            <IconButton
              variant="plain"
              icon={Plus}
              label={`${capitalize(stat.measure)}: more`}
              onClick={() => step("+1")}
            />
          </div>
        );
      })}
      <div className="by-hand-changes">
        {CHANGES.map(({ change, label, icon }) => (
          <Button key={change} size="small" icon={icon} onClick={() => void attempt(onChange(change))}>
            {label}
          </Button>
        ))}
      </div>
      {refusal && <Refusal reason={refusal} />}
    </div>
  );
  return (
    <Dialog
      title={card.name}
      onClose={onClose}
      actions={
        <Button variant="primary" onClick={onClose}>
          Back to the table
        </Button>
      }
    >
      <div className={byHand === null ? "close-up" : "close-up changing"}>
        <Face card={card} />
        <div className="stack">
          {byHand === null ? <Facts card={card} /> : <p className="quote">{byHand}</p>}
          {byHand === null ? controls && <Disclosure title="Change it by hand">{controls}</Disclosure> : controls}
          {byHand !== null && card.notes.length > 0 && <p>{capitalize(card.notes.join(", "))}.</p>}
        </div>
      </div>
    </Dialog>
  );
}

/** What a card is now, in words. */
export function Facts({ card }: { card: TableCard }): ReactElement {
  return (
    <div className="stack tight facts">
      {card.stats.length > 0 && (
        <p className="row wrap">
          {card.stats.map((stat) => (
            <span key={stat.measure} role="img" aria-label={`${stat.measure} ${stat.now}`}>
              <Stat stat={stat} />
            </span>
          ))}
        </p>
      )}
      {card.notes.length > 0 && <p className="facts-notes">{capitalize(card.notes.join(", "))}.</p>}
      {card.powers.map((power, at) => (
        <p key={at}>{power}</p>
      ))}
    </div>
  );
}
