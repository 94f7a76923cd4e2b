import { Ban, Pipette } from "lucide-react";
import { type CSSProperties, type ReactElement, useId } from "react";
import { classes } from "./classes";
import type { Labelling, Option } from "./inputs";
import { type Save, useDraft } from "./useDraft";
import "./inputs.css";

const SWATCHES: readonly Option[] = [
  { value: "#e42a45", label: "Red" },
  { value: "#ff8a3d", label: "Orange" },
  { value: "#ffc933", label: "Yellow" },
  { value: "#4cb860", label: "Green" },
  { value: "#2fc7b4", label: "Turquoise" },
  { value: "#2f86e0", label: "Blue" },
  { value: "#8257e0", label: "Purple" },
  { value: "#ff86b3", label: "Pink" },
  { value: "#8a5a36", label: "Brown" },
  { value: "#2b2135", label: "Black" },
  { value: "#ffffff", label: "White" },
];

interface ColorPickerProps extends Partial<Labelling> {
  label: string;
  /** A CSS colour, or empty for none. */
  value: string;
  onChange: Save<string>;
  /** The name of the choice of no colour, such as "Automatic". Without it, a colour must be chosen. */
  none?: string;
  disabled?: boolean;
}

/** A row of colours to tap, and the browser's own picker for any other. */
export function ColorPicker({ label, value, onChange, none, disabled, ...labelling }: ColorPickerProps): ReactElement {
  const name = useId();
  const draft = useDraft(value.toLowerCase(), onChange);
  const swatches = none ? [{ value: "", label: none }, ...SWATCHES] : SWATCHES;
  const other = draft.value !== "" && !swatches.some((swatch) => swatch.value === draft.value);
  const paint = (color: string): CSSProperties => (color ? { backgroundColor: color } : {});
  return (
    <div role="group" aria-label={label} className="swatches" {...labelling}>
      {swatches.map((swatch) => (
        <label key={swatch.value} className="swatch" title={swatch.label} style={paint(swatch.value)}>
          <input
            type="radio"
            name={name}
            aria-label={swatch.label}
            checked={swatch.value === draft.value}
            disabled={disabled}
            onChange={() => draft.set(swatch.value)}
          />
          {!swatch.value && <Ban size={18} aria-hidden />}
        </label>
      ))}
      <label
        className={classes("swatch", other ? "chosen" : "rainbow")}
        title="Another colour"
        style={paint(other ? draft.value : "")}
      >
        <input
          type="color"
          aria-label="Another colour"
          value={/^#[0-9a-f]{6}/.exec(draft.value)?.[0] ?? "#888888"}
          disabled={disabled}
          onChange={(event) => draft.set(event.target.value)}
        />
        <Pipette size={20} aria-hidden />
      </label>
    </div>
  );
}
