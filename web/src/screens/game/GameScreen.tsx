import { BookOpen, Dices, Hash, Languages, WandSparkles } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import type { Definition } from "../../../generated/types";
import { CardSlot, type ControlProps, Following, Form, OtherProblems, Section, Waiting } from "../../components";
import { useActions, useCall, useView } from "../../project";
import { Button, Notice, Prose } from "../../ui";
import { Kinds } from "./Kinds";
import { Rules } from "./Rules";
import { SizeControl } from "./SizeControl";
import "./game.css";

/** What the game is: its title and card size, its kinds of card with their fields, and its rules. */
export function GameScreen(): ReactElement {
  const { data: definition, error, loading } = useCall("definition", {});
  if (!definition) return <Waiting error={error} />;
  const { form, settings, guide } = definition;
  const control = (props: ControlProps): ReactNode => (props.field.key === "size" ? <SizeControl {...props} /> : null);
  return (
    <Following loading={loading}>
      <div className="page game-page" tabIndex={-1}>
        <Cover definition={definition} />
        {form && (
          <Section className="panel" title="Your game" icon={Dices}>
            <Form form={form} control={control} />
            <OtherProblems target={form.id} fields={form.fields} />
          </Section>
        )}
        <Language />
        <Kinds definition={definition} />
        <Rules definition={definition} />
        {form && settings && settings.fields.length > 0 && (
          <Section className="panel" title="Numbers" icon={Hash} about="The rules above read these.">
            <Form form={settings} />
          </Section>
        )}
        {guide.map(({ heading, paragraphs }, at) => (
          <Section key={at} className="panel guide" title={heading} icon={BookOpen}>
            {paragraphs.map((text, at) => (
              <p key={at}>
                <Prose text={text} />
              </p>
            ))}
          </Section>
        ))}
      </div>
    </Following>
  );
}

function Language(): ReactElement {
  const { language, printLanguage } = useView((view) => view.game);
  const overruled = printLanguage !== null && printLanguage !== language.values.language;
  return (
    <Section
      className="panel"
      title="Language"
      icon={Languages}
      about="For the words that deckpress writes: powers, labels, blank cards and the rules."
    >
      <Form form={language} />
      {overruled && (
        <Notice>Another language is chosen on the Print screen, so the cards are shown in that one.</Notice>
      )}
    </Section>
  );
}

function Cover({ definition }: { definition: Definition }): ReactElement {
  const { title, by } = useView((view) => view.game);
  const hand = useView((view) => view.cards).slice(0, 3);
  const { edit } = useActions();
  return (
    <div className="game-cover felt">
      <div className="stack tight">
        <h2>{title}</h2>
        {by && <p>By {by}</p>}
        {!definition.form && (
          <>
            <p>Want other numbers on the cards, a new kind of card, or another size?</p>
            <Button variant="accent" icon={WandSparkles} onClick={() => void edit({ op: "ownGame" })}>
              Make this game my own
            </Button>
          </>
        )}
      </div>
      <div className="game-hand">
        {hand.map((card, at) => (
          <span key={card.id} style={{ "--turn": at - (hand.length - 1) / 2 }}>
            <CardSlot face={card.front} format={card.format} />
          </span>
        ))}
      </div>
    </div>
  );
}
