import { Check, CircleHelp, Lightbulb } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import type { Guess, Spreadsheet } from "../../../generated/types";
import {
  type ControlProps,
  FieldControl,
  Fields,
  Problems,
  Section,
  useProblems,
  useTypedEdit,
} from "../../components";
import { Button, Notice, Prose, capitalize, count } from "../../ui";

/** A control for each thing that can be said about a spreadsheet, with the guess that holds until it is said. */
export function Guesses({ spreadsheet: { form, guesses } }: { spreadsheet: Spreadsheet }): ReactElement {
  const send = useTypedEdit();
  const problems = useProblems(form.id).filter(({ code }) => code !== "unsure-guess");
  const about = (key: string): Guess[] => guesses.filter((guess) => guess.key === key);
  const doubts = guesses.filter((guess) => !guess.sure).length;
  const fields = form.fields.map((field) => {
    const found = about(field.key);
    return {
      ...field,
      help: found.length > 0 ? "" : field.help,
      advanced: field.advanced && found.every((it) => it.sure),
    };
  });

  function control(props: ControlProps): ReactNode {
    const { field, onChange } = props;
    return (
      <>
        <FieldControl {...props} field={{ ...field, default: field.default ?? "Guess for me" }} />
        {about(field.key).map(({ says, sure, value }, at) =>
          sure ? (
            <p key={at} className="labelled-help">
              <Prose text={capitalize(says)} />
            </p>
          ) : (
            <Notice
              key={at}
              tone="warning"
              icon={CircleHelp}
              className="doubt"
              actions={
                value !== null && (
                  <Button size="small" icon={Check} onClick={() => onChange(value)}>
                    Yes, that is right
                  </Button>
                )
              }
            >
              <Prose text={capitalize(says)} />
            </Notice>
          ),
        )}
      </>
    );
  }

  return (
    <Section
      className="panel guesses"
      title={doubts > 0 ? `${count(doubts, "thing")} to check` : "How it was read"}
      icon={doubts > 0 ? CircleHelp : Lightbulb}
      about="If the cards look wrong, change an answer here."
    >
      <Problems problems={problems.filter((problem) => !fields.some(({ key }) => key === problem.field))} />
      <Fields
        fields={fields}
        values={form.values}
        problems={problems}
        control={control}
        onChange={(key, value) => send({ op: "set", target: form.id, key, value: value || null }, `${form.id}/${key}`)}
      />
    </Section>
  );
}
