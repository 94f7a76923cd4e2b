import { Languages } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { CardView, Field, KindView, PowerView } from "../../../generated/types";
import { Form, Section, useTypedEdit } from "../../components";
import { report, useView } from "../../project";
import { Disclosure, Select, Switch } from "../../ui";

/** The language in a key such as `text (es)`. */
const languageOf = (key: string): string | undefined => /\((.+)\)$/.exec(key)?.[1];

/** A box for the name of a card or power in another language, and one for each text that it has. */
function twins(of: CardView | PowerView, kinds: KindView[], language: string, title: string): Field[] {
  const twin = (key: string, label: string, written: string, long: boolean): Field => ({
    key: `${key} (${language})`,
    label: `${label} in ${title}`,
    help: written,
    control: { type: "text", long },
    optional: true,
    default: null,
    advanced: false,
  });
  const texts = kinds.find((kind) => kind.name === of.kind)?.fields ?? [];
  return [
    twin("name", "wording" in of ? `“${of.name}”` : "Name", "wording" in of ? "" : of.name, false),
    ...texts.flatMap(({ key, label, control }) =>
      control.type === "text" && (of.values[key] || of.values[`${key} (${language})`])
        ? [twin(key, label, of.values[key] ?? "", control.long)]
        : [],
    ),
  ];
}

/** The card's own words in other languages. */
export function Translations({ card }: { card: CardView }): ReactElement {
  const { cardKinds, powerKinds, language: own, printLanguage } = useView((view) => view.game);
  const send = useTypedEdit();
  const control = own.fields[0]?.control;
  const all = control?.type === "choice" ? control.choices : [];
  const others = all.filter(({ value }) => value !== own.values.language);
  const used = [card, ...card.powers].flatMap(({ values }) =>
    Object.keys(values).flatMap((key) => languageOf(key) ?? []),
  );
  const [picked, setPicked] = useState<string | null>(null);
  const wishes = [picked, printLanguage, ...used];
  const chosen = wishes.map((wish) => others.find(({ value }) => value === wish)).find(Boolean) ?? others[0];
  const { value: language, label: title } = chosen ?? { value: "", label: "" };
  const show = (on: boolean): Promise<unknown> =>
    send({ op: "set", target: "print", key: "language", value: on ? language : null }, "print/language").catch(report);
  const form = (of: CardView | PowerView, kinds: KindView[]): ReactElement => (
    <Form key={of.id} form={{ ...of, fields: twins(of, kinds, language, title) }} />
  );
  return (
    <Section title="Other languages" icon={Languages}>
      <Disclosure title="Translate this card" reveal={used.length > 0}>
        <div className="stack">
          <Select aria-label="Translate into" options={others} value={language} onChange={setPicked} />
          <Switch label={`Show and print all cards in ${title}`} value={printLanguage === language} onChange={show} />
          {form(card, cardKinds)}
          {card.powers.map((power) => form(power, powerKinds))}
          {card.powers.some(({ values }) => values.effect && !values.text) && (
            <p className="muted">Powers that you build from menus are translated for you.</p>
          )}
        </div>
      </Disclosure>
    </Section>
  );
}
