import { Minus, Plus } from "lucide-react";
import type { ComponentProps, KeyboardEvent, ReactElement } from "react";
import { classes } from "./classes";
import { type Save, useDraft } from "./useDraft";
import "./inputs.css";

interface StepperProps extends Omit<ComponentProps<"input">, "value" | "onChange" | "min" | "max" | "step"> {
  /** Names the box and its two buttons. */
  label: string;
  /** The number as typed, without its unit. Empty when it is not given. */
  value: string;
  onChange: Save<string>;
  min?: number | null;
  max?: number | null;
  step?: number | null;
  unit?: string | null;
  compact?: boolean;
}

/** A number with − and + buttons. They stop at the limits, but any number can be typed. */
export function Stepper({
  label,
  value,
  onChange,
  min,
  max,
  step,
  unit,
  compact,
  className,
  ...rest
}: StepperProps): ReactElement {
  const draft = useDraft(value, onChange, true);
  const [least, most] = [min ?? -Infinity, max ?? Infinity];
  const number = parseFloat((draft.value || (rest.placeholder ?? "")).replace(",", "."));

  function move(steps: number): void {
    if (steps < 0 ? number <= least : number >= most) return;
    const next = (Number.isNaN(number) ? 0 : number) + steps * (step ?? 1);
    draft.set(String(Number(Math.min(most, Math.max(least, next)).toFixed(3))));
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    move((event.key === "ArrowUp" ? 1 : -1) * (event.shiftKey ? 10 : 1));
  }

  // The buttons are not tab stops: the arrow keys do the same in the box.
  const button = (steps: number, stopped: boolean): ReactElement => (
    <button
      type="button"
      tabIndex={-1}
      aria-label={`${label}: ${steps < 0 ? "less" : "more"}`}
      aria-disabled={stopped}
      disabled={rest.disabled}
      onClick={() => {
        move(steps);
        draft.release();
      }}
    >
      {steps < 0 ? <Minus size={18} aria-hidden /> : <Plus size={18} aria-hidden />}
    </button>
  );

  return (
    <div className={classes("stepper", compact && "compact", className)}>
      {button(-1, number <= least)}
      <input
        role="spinbutton"
        inputMode={least >= 0 ? "decimal" : "text"}
        autoComplete="off"
        aria-label={label}
        aria-valuenow={Number.isNaN(number) ? undefined : number}
        aria-valuemin={min ?? undefined}
        aria-valuemax={max ?? undefined}
        value={draft.value}
        onChange={(event) => draft.set(event.target.value)}
        onFocus={(event) => event.target.select()}
        onBlur={draft.release}
        onKeyDown={onKeyDown}
        {...rest}
      />
      {unit && <span className="stepper-unit">{unit}</span>}
      {button(1, number >= most)}
    </div>
  );
}
