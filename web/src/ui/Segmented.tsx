import type { LucideIcon } from "lucide-react";
import { type ReactElement, useId } from "react";
import { classes } from "./classes";
import type { Labelling, Option } from "./inputs";
import { type Save, useDraft } from "./useDraft";
import "./inputs.css";

interface SegmentedProps<T extends string> extends Partial<Labelling> {
  label: string;
  value: T;
  onChange: Save<T>;
  options: readonly (Option<T> & { icon?: LucideIcon })[];
  /** Shows only the options' icons. Their labels are still read aloud. */
  iconsOnly?: boolean;
  disabled?: boolean;
  className?: string;
}

/** A choice of a few, all in sight. It is a group of native radio buttons. */
export function Segmented<T extends string>({
  label,
  value,
  onChange,
  options,
  iconsOnly,
  disabled,
  className,
  ...labelling
}: SegmentedProps<T>): ReactElement {
  const name = useId();
  const draft = useDraft(value, onChange);
  return (
    <div role="radiogroup" aria-label={label} className={classes("segmented", className)} {...labelling}>
      {options.map(({ value, label, icon: Icon }) => (
        <label key={value} title={iconsOnly ? label : undefined}>
          <input
            type="radio"
            name={name}
            checked={value === draft.value}
            disabled={disabled}
            onChange={() => draft.set(value)}
          />
          {Icon && <Icon size={18} aria-hidden />}
          <span className={classes(iconsOnly && "visually-hidden")}>{label}</span>
        </label>
      ))}
    </div>
  );
}
