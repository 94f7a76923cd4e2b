import { ChevronDown, Dices, Plus, X } from "lucide-react";
import { type ReactElement, useEffect, useReducer, useState } from "react";
import type { Effect, EffectForm, EffectPart, Field } from "../../../generated/types";
import { report, useActions } from "../../project";
import { IconButton, Menu, type Save, Select, Stepper, TextInput, capitalize, useDraft } from "../../ui";
import { EffectIcon, EffectPicker } from "./EffectPicker";
import { WordsChoice } from "./WordsChoice";

/** How the menus hold each line, or null if they cannot. A line always reads the same, so this is never out of date. */
const readings = new Map<string, Effect | null>();

interface EffectLineProps {
  line: string;
  /** The effects that suit this power. */
  forms: readonly EffectForm[];
  /** All effects, for a line that does not suit it. */
  known: readonly EffectForm[];
  onChange: Save<string>;
  onRemove: () => unknown;
  disabled?: boolean;
}

/** One effect as a sentence with menus in it. */
export function EffectLine({ line, forms, known, onChange, onRemove, disabled }: EffectLineProps): ReactElement {
  const { call } = useActions();
  const [picking, setPicking] = useState(false);
  const [, redraw] = useReducer((times: number) => times + 1, 0);
  useEffect(() => {
    if (readings.has(line)) return;
    call("readEffect", { line })
      .then((effect) => readings.set(line, effect))
      .then(redraw, report);
  }, [call, line]);

  const draft = useDraft(readings.get(line), async (effect) => {
    if (!effect) return;
    const written = await call("writeEffect", { effect }).catch(report);
    if (written === null) return;
    // A half-typed number gives a line that cannot be read. Its menus stay, so that it can be mended in place.
    readings.set(written, (await call("readEffect", { line: written }).catch(report)) ?? effect);
    await onChange(written);
  });
  const effect = draft.value;
  const form = [...forms, ...known].find(({ id }) => id === effect?.form);
  const slot = (field: Field): ReactElement => (
    <Slot
      field={field}
      value={effect?.slots[field.key] ?? ""}
      disabled={disabled}
      onChange={(value) => setSlot(field.key, value)}
    />
  );
  function setSlot(key: string, value: string | null): void {
    if (!effect) return;
    const slots = Object.entries(effect.slots).filter(([other]) => other !== key);
    draft.set({ ...effect, slots: Object.fromEntries(value === null ? slots : [...slots, [key, value]]) });
  }
  const valueOf = (part?: EffectPart): string => (part?.type === "slot" && effect?.slots[part.field.key]) || "";
  const isGiven = (field: Field): boolean => effect?.slots[field.key] !== undefined;
  const extras = form?.parts.flatMap((part) => (part.type === "slot" && part.field.optional ? part.field : [])) ?? [];

  return (
    <div className="effect">
      <div className="row">
        <button type="button" className="effect-name" disabled={disabled} onClick={() => setPicking(true)}>
          <EffectIcon form={form?.id} />
          {form?.label ?? (effect === null ? "Typed effect" : "Choose an effect")}
          <ChevronDown size={18} aria-hidden />
        </button>
        {!disabled && <IconButton icon={X} size="small" label="Take this effect out" onClick={onRemove} />}
      </div>
      <div className="sentence">
        {form?.parts.map((part, at) =>
          part.type === "words" ? (
            <span key={at}>{agreeing(part.text, valueOf(form.parts[at - 1]), line)}</span>
          ) : (
            !part.field.optional && (
              <span key={part.field.key} className="slot">
                {slot(part.field)}
              </span>
            )
          ),
        ) ?? <span>{line}</span>}
      </div>
      {extras.length > 0 && (
        <div className="sentence extras">
          {extras.filter(isGiven).map((field) => (
            <span key={field.key} className="slot given">
              <span className="grow">{field.label}</span>
              {slot(field)}
              <IconButton
                icon={X}
                size="small"
                label={`Take out: ${field.label}`}
                disabled={disabled}
                onClick={() => setSlot(field.key, null)}
              />
            </span>
          ))}
          {!disabled && !extras.every(isGiven) && (
            <Menu
              label="Add to this effect"
              icon={Plus}
              size="small"
              variant="quiet"
              items={extras
                .filter((field) => !isGiven(field))
                .map((field) => ({ label: field.label, onSelect: () => setSlot(field.key, field.default ?? "2") }))}
            >
              Add to this effect
            </Menu>
          )}
        </div>
      )}
      {picking && (
        <EffectPicker forms={forms} onPick={(form) => onChange(form.example)} onClose={() => setPicking(false)} />
      )}
    </div>
  );
}

/** Words as the line has them after this value: "1 turn", not "1 turns". */
function agreeing(words: string, before: string, line: string): string {
  const singular = words.replace(/^(\w+)s\b/, "$1");
  return `${line} `.includes(`${before} ${singular} `) ? singular : words;
}

interface SlotProps {
  field: Field;
  value: string;
  onChange: (value: string) => void;
  disabled?: boolean;
}

/** The menu's entry for a plain number, in a slot that also takes words such as "a die roll". */
const NUMBER = "1";

function Slot({ field: { control, key, label }, value, onChange, disabled }: SlotProps): ReactElement {
  const choices = control.type === "choice" ? control.choices : [];
  const menu = { value, onChange, disabled };
  if (control.type === "text") return <TextInput aria-label={label} autoCapitalize="off" {...menu} />;
  if (key.endsWith("stat")) return <Select aria-label={label} options={choices} {...menu} />;
  if (control.type === "choice" && !control.open) return <WordsChoice label={label} choices={choices} {...menu} />;
  const worded = /\p{L}/u.test(value);
  return (
    <>
      {!worded && (
        <Stepper
          compact
          label={label}
          min={control.type === "number" ? control.min : 0}
          value={value}
          onChange={(typed) => typed.trim() && onChange(typed.trim())}
          disabled={disabled}
        />
      )}
      {worded && <WordsChoice label={label} choices={[{ value: NUMBER, label: "a number" }, ...choices]} {...menu} />}
      {!worded && choices.length > 0 && (
        <Menu
          label={`${label}: something else`}
          icon={Dices}
          size="small"
          disabled={disabled}
          items={choices.map((choice) => ({ label: capitalize(choice.label), onSelect: () => onChange(choice.value) }))}
        />
      )}
    </>
  );
}
