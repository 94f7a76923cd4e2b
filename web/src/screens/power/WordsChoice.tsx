import { type ReactElement, useState } from "react";
import type { Choice } from "../../../generated/types";
import { type Save, Select, TextInput } from "../../ui";

/** The menu entry that opens a box for other words. No real value holds a line break. */
const OTHER = "\n";

interface WordsChoiceProps {
  label: string;
  choices: readonly Choice[];
  value: string;
  onChange: Save<string>;
  disabled?: boolean;
}

/** A menu of the usual words, whose last entry lets one change them. */
export function WordsChoice({ label, choices, value, onChange, disabled }: WordsChoiceProps): ReactElement {
  const [typing, setTyping] = useState(false);
  const shared = { "aria-label": label, value, disabled };
  if (typing) {
    return <TextInput {...shared} autoFocus autoCapitalize="off" onChange={onChange} onBlur={() => setTyping(false)} />;
  }
  return (
    <Select
      {...shared}
      options={[...choices, { value: OTHER, label: "Other words…" }]}
      onChange={(chosen) => (chosen === OTHER ? setTyping(true) : onChange(chosen))}
    />
  );
}
