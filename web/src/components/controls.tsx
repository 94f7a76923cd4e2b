/** The control for each type of field. */
import { type ReactElement, useState } from "react";
import type { Choice, Field } from "../../generated/types";
import { useView } from "../project";
import {
  ColorPicker,
  type Labelling,
  type Save,
  Segmented,
  Select,
  Stepper,
  Switch,
  TextArea,
  TextInput,
  capitalize,
  useDraft,
} from "../ui";
import { FieldIcon } from "./FieldIcon";

export interface ControlProps extends Partial<Labelling> {
  field: Field;
  /** Empty when the field is not given. */
  value: string;
  onChange: Save<string>;
  disabled?: boolean;
  "aria-label"?: string;
  "aria-invalid"?: boolean;
}

export function FieldControl(props: ControlProps): ReactElement {
  const { field, value, onChange, ...rest } = props;
  const { control, label } = field;
  const plain = { value, onChange, placeholder: field.default ?? undefined, ...rest };
  switch (control.type) {
    case "number":
      return (
        <Stepper label={label} min={control.min} max={control.max} step={control.step} unit={control.unit} {...plain} />
      );
    case "text":
      return control.long ? <TextArea {...plain} /> : <TextInput {...plain} />;
    case "flag": {
      const usual = field.default ?? "no";
      const set = (answer: string): unknown => onChange(answer === usual && field.optional ? "" : answer);
      return <Switch value={(value || usual) === "yes"} onChange={(on) => set(on ? "yes" : "no")} {...rest} />;
    }
    case "choice":
      return <ChoiceControl {...props} choices={control.choices} open={control.open} />;
    case "list":
      return <ListControl {...props} choices={control.choices} />;
    case "color":
    case "paint":
      return (
        <ColorPicker
          label={label}
          value={value}
          onChange={onChange}
          none={field.optional ? "Automatic" : undefined}
          disabled={rest.disabled}
          id={rest.id}
        />
      );
    case "picture":
      return <PictureChoice {...props} />;
    case "cost":
      return <CostControl {...props} things={control.things} />;
    case "effect":
      return <TextArea className="code" spellCheck={false} {...plain} />;
    case "icon":
    case "code":
      return <TextInput className="code" spellCheck={false} autoCapitalize="off" {...plain} />;
  }
}

/** Whether the choices are few and short enough to stand side by side. */
export function fitsSegments({ control, optional, default: usual }: Field): boolean {
  if (control.type !== "choice" || control.open) return false;
  // Only a menu has an entry for choosing nothing.
  if (optional && !control.choices.some(({ value }) => value === usual)) return false;
  const letters = control.choices.reduce((sum, choice) => sum + choice.label.length, 0);
  return control.choices.length >= 2 && control.choices.length <= 4 && letters <= 30;
}

/** The menu entry that opens a box for any other value. No real value holds a line break. */
const OTHER = "\n";

function ChoiceControl(props: ControlProps & { choices: Choice[]; open: boolean }): ReactElement {
  const { field, value, onChange, choices, open, ...rest } = props;
  const [typing, setTyping] = useState(false);
  const usual = choices.find((choice) => choice.value === field.default);
  const shown = value || (usual?.value ?? "");
  const known = shown === "" || choices.some((choice) => choice.value === shown);
  if (fitsSegments(field)) {
    return (
      <Segmented
        label={field.label}
        options={choices}
        value={shown}
        onChange={onChange}
        disabled={rest.disabled}
        id={rest.id}
      />
    );
  }
  const other = open && (typing || !known);
  const options = [
    ...(field.optional && !usual ? [{ value: "", label: field.default ?? "None" }] : []),
    ...choices,
    ...(open ? [{ value: OTHER, label: "Something else…" }] : []),
  ];
  return (
    <>
      <Select
        options={options}
        value={other ? OTHER : shown}
        onChange={(choice) => {
          setTyping(choice === OTHER);
          return choice === OTHER || onChange(choice);
        }}
        {...rest}
      />
      {other && (
        <TextInput
          aria-label={`${field.label}: your own`}
          value={value}
          onChange={onChange}
          onFocus={() => setTyping(true)}
          disabled={rest.disabled}
        />
      )}
    </>
  );
}

export function lines(value: string): string[] {
  return value.split("\n").filter(Boolean);
}

function ListControl({
  field,
  value,
  onChange,
  choices,
  disabled,
  id,
}: ControlProps & { choices: Choice[] }): ReactElement {
  const draft = useDraft(value, onChange);
  const chosen = lines(draft.value);
  const unknown = [...new Set(chosen)].filter((item) => !choices.some((choice) => choice.value === item));
  return (
    <div role="group" aria-label={field.label} id={id} className="chips">
      {[...choices, ...unknown.map((item) => ({ value: item, label: item }))].map(({ value, label }) => (
        <label key={value}>
          <input
            type="checkbox"
            checked={chosen.includes(value)}
            disabled={disabled}
            onChange={({ target }) =>
              draft.set((target.checked ? [...chosen, value] : chosen.filter((item) => item !== value)).join("\n"))
            }
          />
          {label}
        </label>
      ))}
    </div>
  );
}

function PictureChoice({ field, ...rest }: ControlProps): ReactElement {
  const pictures = useView((view) => view.files).filter((file) => file.kind === "picture");
  const options = pictures.map(({ path }) => ({ value: path, label: path }));
  return <Select options={field.optional ? [{ value: "", label: "None" }, ...options] : options} {...rest} />;
}

/** A cost's numbers, and its parts that are no number of one of its things. */
export function splitCost(value: string, things: readonly string[]): { paid: Map<string, string>; others: string[] } {
  const paid = new Map<string, string>();
  const others = value.split(",").flatMap((part) => {
    const [, number, word = ""] = /^\s*(\d+)\s+(.+?)\s*$/.exec(part) ?? [];
    // One heart is written "1 heart", so a thing is known by its first letters.
    const thing = number && things.find((thing) => thing.startsWith(word));
    if (thing) paid.set(thing, number);
    return thing || ["", "0"].includes(part.trim()) ? [] : part.trim();
  });
  return { paid, others };
}

function CostControl({
  field,
  value,
  onChange,
  things,
  disabled,
  id,
}: ControlProps & { things: string[] }): ReactElement {
  const draft = useDraft(value, onChange);
  const { paid, others } = splitCost(draft.value, things);
  const amount = (thing: string): string => paid.get(thing) ?? "0";
  function set(changed: string, typed: string): void {
    const parts = things.map((thing) => [parseInt(thing === changed ? typed : amount(thing)), thing] as const);
    const numbers = parts.flatMap(([number, thing]) => (number > 0 ? `${number} ${thing}` : []));
    // A part that starts with a number and is no effect is a slip, which the new numbers replace.
    draft.set(
      [...numbers, ...others.filter((part) => !/^-?\d+\s*\S*$/.test(part) || /counter|turn/.test(part))].join(", "),
    );
  }
  return (
    <div role="group" aria-label={field.label} id={id} className="cost">
      {things.map((thing) => (
        <div key={thing}>
          <Stepper
            compact
            label={`${field.label} in ${thing}`}
            min={0}
            value={amount(thing)}
            onChange={(typed) => set(thing, typed)}
            disabled={disabled}
          />
          <span aria-hidden>
            <FieldIcon name={thing} /> {capitalize(thing)}
          </span>
        </div>
      ))}
    </div>
  );
}
