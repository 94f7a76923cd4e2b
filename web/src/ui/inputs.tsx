import { Search } from "lucide-react";
import { type ComponentProps, type ReactElement, type ReactNode, useId } from "react";
import { classes } from "./classes";
import { type Save, useDraft } from "./useDraft";
import "./inputs.css";

/** The props of a native element, with a plain value in and out. */
type Control<Tag extends "input" | "textarea" | "select", T> = Omit<ComponentProps<Tag>, "value" | "onChange"> & {
  value: T;
  onChange: Save<T>;
};

export function TextInput({ value, onChange, onBlur, className, ...rest }: Control<"input", string>): ReactElement {
  const draft = useDraft(value, onChange, true);
  return (
    <input
      className={classes("input", className)}
      autoComplete="off"
      value={draft.value}
      onChange={(event) => draft.set(event.target.value)}
      onBlur={(event) => {
        draft.release();
        onBlur?.(event);
      }}
      {...rest}
    />
  );
}

export function TextArea({ value, onChange, className, ...rest }: Control<"textarea", string>): ReactElement {
  const draft = useDraft(value, onChange, true);
  return (
    <textarea
      className={classes("input", className)}
      rows={2}
      value={draft.value}
      onChange={(event) => draft.set(event.target.value)}
      onBlur={draft.release}
      {...rest}
    />
  );
}

export function SearchInput({ label, ...rest }: Control<"input", string> & { label: string }): ReactElement {
  return (
    <div className="search">
      <Search size={18} aria-hidden />
      <TextInput type="search" aria-label={label} placeholder={label} {...rest} />
    </div>
  );
}

export interface Option<T extends string = string> {
  value: T;
  label: string;
}

/** A native menu. A value that is not among the options is shown too, never swapped for the first. */
export function Select({
  value,
  onChange,
  options,
  className,
  ...rest
}: Control<"select", string> & { options: readonly Option[] }): ReactElement {
  const draft = useDraft(value, onChange);
  return (
    <select
      className={classes("input select", className)}
      value={draft.value}
      onChange={(event) => draft.set(event.target.value)}
      {...rest}
    >
      {!options.some((option) => option.value === draft.value) && (
        <option value={draft.value}>{draft.value || "Choose…"}</option>
      )}
      {options.map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </select>
  );
}

export function Switch({
  value,
  onChange,
  label,
  ...rest
}: Control<"input", boolean> & { label?: ReactNode }): ReactElement {
  const draft = useDraft(value, onChange);
  return (
    <label className="switch">
      <input
        type="checkbox"
        role="switch"
        checked={draft.value}
        onChange={(event) => draft.set(event.target.checked)}
        {...rest}
      />
      {label && <span>{label}</span>}
    </label>
  );
}

/** The attributes that tie a control to its label and help. */
export interface Labelling {
  id: string;
  "aria-describedby": string;
}

interface LabelledProps {
  label: ReactNode;
  help?: ReactNode;
  /** Shown under the control, and read aloud with it. */
  problems?: ReactNode;
  /** A small button at the end of the label's line. */
  action?: ReactNode;
  className?: string;
  children: (labelling: Labelling) => ReactNode;
}

/** A control under its label: `<Labelled label="Title">{(ids) => <TextInput {...ids} />}</Labelled>`. */
export function Labelled({ label, help, problems, action, className, children }: LabelledProps): ReactElement {
  const id = useId();
  return (
    <div className={classes("labelled", className)}>
      <div className="labelled-head">
        <label htmlFor={id}>{label}</label>
        {action}
      </div>
      {children({ id, "aria-describedby": `${id}-about` })}
      <div id={`${id}-about`} className="labelled-about">
        {help && <p className="labelled-help">{help}</p>}
        {problems}
      </div>
    </div>
  );
}
