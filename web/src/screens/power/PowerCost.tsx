import type { ReactElement } from "react";
import { type ControlProps, FieldControl, splitCost } from "../../components";
import { useDraft } from "../../ui";
import { WordsChoice } from "./WordsChoice";

const USUAL = [
  { value: "", label: "Nothing else" },
  { value: "stun self for 1 turn", label: "This card misses a turn" },
  { value: "half my hearts", label: "Half its hearts" },
  { value: "2 counters", label: "2 counters" },
  { value: "defeat self", label: "This card is defeated" },
  { value: "defeat a card in my deck", label: "A card in my deck is defeated" },
];

/** A cost's numbers, and under them the part of it that is an effect. */
export function PowerCost({ things, ...props }: ControlProps & { things: readonly string[] }): ReactElement {
  // Both parts share one draft, so that a change to one keeps a change just made to the other.
  const draft = useDraft(props.value, props.onChange);
  const { paid, others } = splitCost(draft.value, things);
  const numbers = [...paid].map(([thing, number]) => `${number} ${thing}`);
  return (
    <div className="stack tight">
      <FieldControl {...props} value={draft.value} onChange={draft.set} />
      <WordsChoice
        label="What else it costs"
        choices={USUAL}
        value={others.join(", ")}
        disabled={props.disabled}
        onChange={(other) => draft.set([...numbers, other.trim()].filter(Boolean).join(", "))}
      />
    </div>
  );
}
