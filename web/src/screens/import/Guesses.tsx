import { Check, CircleHelp, Lightbulb, X } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import type { Choice, Control, Guess, Sheet, Spreadsheet } from "../../../generated/types";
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

interface GuessesProps {
  spreadsheet: Spreadsheet;
  /** What stands between the doubts and the controls. */
  children: ReactNode;
}

/** The close decisions, and a control for each thing that can be said about a spreadsheet. */
export function Guesses({ spreadsheet: { form, guesses, sheets }, children }: GuessesProps): ReactElement {
  const send = useTypedEdit();
  const problems = useProblems(form.id).filter(({ code }) => code !== "unsure-guess");
  const about = (key: string): Guess[] => guesses.filter((guess) => guess.key === key);
  const doubts = guesses.filter((guess) => !guess.sure);
  const fields = form.fields.map((field) => ({ ...field, help: about(field.key).length > 0 ? "" : field.help }));
  const set = (key: string, value: string | null): void =>
    void send({ op: "set", target: form.id, key, value: value || null }, `${form.id}/${key}`);

  function control(props: ControlProps): ReactNode {
    const found = about(props.field.key);
    // Several tables often give the same sentence.
    const sure = new Map(found.filter((guess) => guess.sure).map((guess) => [guess.says, guess]));
    return (
      <>
        <GuessControl {...props} guesses={found} sheets={sheets} />
        {[...sure.values()].map((guess) => (
          <p key={guess.says} className="labelled-help">
            <Prose text={capitalize(guess.says)} /> {guess.key !== "header" && <Reverse guess={guess} set={set} />}
          </p>
        ))}
      </>
    );
  }

  return (
    <>
      {doubts.length > 0 && (
        <Section className="panel" title={`${count(doubts.length, "thing")} to check`} icon={CircleHelp}>
          {doubts.map((guess, at) => (
            <Doubt key={at} guess={guess} set={set} />
          ))}
        </Section>
      )}
      {children}
      <Section
        className="panel guesses"
        title="How it was read"
        icon={Lightbulb}
        about="If the cards look wrong, change an answer here."
      >
        <Problems problems={problems.filter((problem) => !fields.some(({ key }) => key === problem.field))} />
        <Fields fields={fields} values={form.values} problems={problems} control={control} onChange={set} />
      </Section>
    </>
  );
}

interface AnswerProps {
  guess: Guess;
  set: (key: string, value: string | null) => void;
}

/** A close decision, with a button for each answer. */
function Doubt({ guess, set }: AnswerProps): ReactElement {
  const actions = (
    <>
      <Button size="small" icon={Check} onClick={() => set(guess.key, guess.value)}>
        Yes, that is right
      </Button>
      <Reverse guess={guess} set={set} />
    </>
  );
  return (
    <Notice tone="warning" icon={CircleHelp} className="doubt" actions={actions}>
      <Prose text={capitalize(guess.says)} />
      {guess.otherValue === null && ` If that is wrong, ${guess.otherwise}.`}
    </Notice>
  );
}

function Reverse({ guess: { key, otherwise, otherValue }, set }: AnswerProps): ReactElement | null {
  if (otherValue === null) return null;
  return (
    <Button size="small" icon={X} className="reverse" onClick={() => set(key, otherValue)}>
      No, {otherwise}
    </Button>
  );
}

/** A field's control, which shows the guess for as long as the field is not set. */
function GuessControl({
  guesses,
  sheets,
  ...props
}: ControlProps & { guesses: Guess[]; sheets: Sheet[] }): ReactElement {
  const { field, value } = props;
  const control = field.key === "header" ? headerRows(sheets, value) : field.control;
  if (control.type === "list") return <FieldControl {...props} value={value || (guesses[0]?.value ?? "")} />;
  if (control.type !== "choice") return <FieldControl {...props} />;
  const [first, ...others] = new Set(guesses.map((guess) => guess.value));
  const guessed = !value && others.length === 0 && control.choices.find((it) => it.value === first);
  const usual = guessed ? `${guessed.label} (guessed)` : "Guess for me";
  // An open choice is always a menu, which has room for the guess.
  return <FieldControl {...props} field={{ ...field, control: { ...control, open: true }, default: usual }} />;
}

const HEADER_ROWS = 12;

/** The first rows of each sheet as a menu. A choice for one sheet keeps what is `given` for the others. */
function headerRows(sheets: readonly Sheet[], given: string): Control {
  const read = sheets.filter((sheet) => sheet.passedOver === null);
  const choices = read.flatMap(({ name, rows }) => {
    const prefix = sheets.length > 1 ? `${name}!` : "";
    const others = given.split(/(?<=!\w+), /).filter((it) => it.includes("!") && !it.startsWith(prefix));
    const choice = (row: string, label: string): Choice => ({
      value: [...others, prefix + row].sort().join(", "),
      label: read.length > 1 ? `${name}: ${label}` : label,
    });
    const headed = rows.slice(0, HEADER_ROWS).map(({ number, cells }) => {
      return choice(String(number), `Row ${number}: ${cells.filter(Boolean).join(", ").slice(0, 40)}`);
    });
    return [...headed, choice("none", "None: every row is a card")];
  });
  return { type: "choice", choices: [...new Map(choices.map((it) => [it.value, it])).values()], open: true };
}
