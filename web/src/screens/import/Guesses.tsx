import { Check, CircleHelp, Lightbulb } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import type { Control, Guess, Sheet, Spreadsheet } from "../../../generated/types";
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
export function Guesses({ spreadsheet: { form, guesses, sheets } }: { spreadsheet: Spreadsheet }): ReactElement {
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
        <GuessControl {...props} guess={about(field.key)[0]} sheets={sheets} />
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

/** A field's control, which shows the guess for as long as the field is not set. */
function GuessControl({ guess, sheets, ...props }: ControlProps & { guess?: Guess; sheets: Sheet[] }): ReactElement {
  const { field, value } = props;
  const control = field.key === "header" ? headerRows(sheets) : field.control;
  if (control.type === "list") return <FieldControl {...props} value={value || (guess?.value ?? "")} />;
  const guessed = control.type === "choice" && !value && control.choices.find((it) => it.value === guess?.value);
  const usual = guessed ? `${guessed.label} (guessed)` : "Guess for me";
  return <FieldControl {...props} field={{ ...field, control, default: control.type === "choice" ? usual : null }} />;
}

const HEADER_ROWS = 12;

/** The first rows as a menu, each known by its first cells. */
function headerRows(sheets: readonly Sheet[]): Control {
  const rows = (sheets.find((sheet) => sheet.passedOver === null) ?? sheets[0])?.rows.slice(0, HEADER_ROWS) ?? [];
  const choices = rows.map(({ number, cells }) => ({
    value: String(number),
    label: `Row ${number}: ${cells.filter(Boolean).join(", ").slice(0, 40)}`,
  }));
  return { type: "choice", choices: [...choices, { value: "none", label: "None: every row is a card" }], open: true };
}
