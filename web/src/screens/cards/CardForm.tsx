import { Layers, Paintbrush } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import type { CardView, Field } from "../../../generated/types";
import { type ControlProps, Form, KindChoice, NameInput, Problems, Section, useTypedEdit } from "../../components";
import { wordsControl } from "../../library";
import { report, useRoute, useView } from "../../project";
import { Stepper } from "../../ui";
import { countIn, isCount } from "../decks/counts";
import { PictureControl } from "../picture/PictureControl";
import { Powers } from "../power/Powers";
import { TakeCopy, isReadOnly } from "./TakeCopy";
import { Translations } from "./Translations";

/** Everything about one card: what it is and its picture, then its powers, then the rest. */
export function CardForm({ card }: { card: CardView }): ReactElement {
  const kinds = useView((view) => view.game.cardKinds);
  const diagnostics = useView((view) => view.diagnostics);
  const { id, values } = card;
  const disabled = isReadOnly(card);
  const fields = kinds.find((kind) => kind.name === card.kind)?.fields ?? [];
  const usual = fields.filter((field) => !field.advanced);
  const picture = usual.findLast((field) => field.control.type === "picture");
  const facts = picture ? usual.slice(0, usual.indexOf(picture)) : usual;
  const rest = fields.filter((field) => field !== picture && !facts.includes(field));
  const unplaced = diagnostics.filter(
    ({ owner, target, field }) =>
      owner === id &&
      !card.powers.some((power) => power.id === target) &&
      !(target === id && fields.some(({ key }) => key === field)),
  );

  const fresh = useRoute().params.new !== undefined;
  const control = (props: ControlProps): ReactNode =>
    props.field.control.type === "picture" ? (
      <PictureControl target={id} main={props.field.key === picture?.key} {...props} />
    ) : (
      wordsControl(props)
    );
  const form = (fields: Field[]): ReactElement => (
    <Form form={{ id, fields, values }} disabled={disabled} control={control} />
  );

  return (
    <section className="card-form" aria-label="This card">
      {disabled && <TakeCopy card={card} />}
      <div className="stack">
        <NameInput fresh={fresh} label="Name" target={id} name={card.name} disabled={disabled} />
        <KindChoice of={card} kinds={kinds} disabled={disabled} />
        {facts.length > 0 && form(facts)}
        {/* Under the numbers, so that they do not move away from a finger. */}
        <Problems problems={unplaced} />
        {picture && form([{ ...picture, help: "" }])}
      </div>
      <Powers card={card} disabled={disabled} />
      {rest.length > 0 && (
        <Section title="Finishing touches" icon={Paintbrush}>
          {form(rest)}
        </Section>
      )}
      {!disabled && <Translations card={card} />}
      <InDecks card={card} />
    </section>
  );
}

function InDecks({ card }: { card: CardView }): ReactElement | null {
  const decks = useView((view) => view.decks).filter((deck) => !deck.readOnly);
  const send = useTypedEdit();
  if (decks.length === 0) return null;
  return (
    <Section title="In your decks" icon={Layers}>
      <ul className="stack tight in-decks">
        {decks.map((deck) => (
          <li key={deck.id} className="row">
            <span className="grow ellipsis">{deck.name}</span>
            <Stepper
              compact
              label={`Copies in ${deck.name}`}
              min={0}
              value={String(countIn(deck, card))}
              onChange={(typed) =>
                isCount(typed) &&
                send({ op: "setCount", deck: deck.id, card: card.name, count: Number(typed) }, deck.id).catch(report)
              }
            />
          </li>
        ))}
      </ul>
    </Section>
  );
}
