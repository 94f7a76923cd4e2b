import type { ReactElement } from "react";
import type { ControlProps } from "../../components";
import { useView } from "../../project";
import { Labelled, type Option, Select, Stepper, useDraft } from "../../ui";

interface SizeControlProps extends ControlProps {
  /** The size in force, if it is not the game's. */
  size?: { width: number; height: number };
  /** What it means to give no size, if that is a choice. */
  unset?: string;
}

export const millimetres = (length: number): string => String(Number(length.toFixed(2)));

/** A card's size: one with a name, or any width and height. */
export function SizeControl({ field, value, onChange, size: given, unset, ...rest }: SizeControlProps): ReactElement {
  const game = useView((view) => view.game);
  const { width, height } = given ?? game;
  const choices = [
    ...(unset ? [{ value: "", label: unset }] : []),
    ...(field.control.type === "choice" ? field.control.choices : []),
  ];
  const draft = useDraft(value || (field.default ?? ""), onChange);
  const named = choices.some((choice) => choice.value === draft.value);
  const typed = /^([\d.]+)mm, ([\d.]+)mm$/.exec(draft.value)?.slice(1);
  const sides = typed ?? [width, height].map(millimetres);
  const size = (sides: string[]): string => sides.map((side) => `${side}mm`).join(", ");
  const measured = (choice: Option<string>): Option<string> =>
    choice.value === value ? { ...choice, label: `${choice.label} (${sides.join(" × ")} mm)` } : choice;
  return (
    <div className="size-control">
      <Select
        options={[...choices.map(measured), { value: "own", label: "My own size" }]}
        value={named ? draft.value : "own"}
        onChange={(choice) => draft.set(choice === "own" ? size(sides) : choice)}
        {...rest}
      />
      {!named &&
        ["Width", "Height"].map((label, at) => (
          <Labelled key={label} label={label}>
            {(labelling) => (
              <Stepper
                {...labelling}
                label={label}
                unit="mm"
                min={1}
                value={sides[at]!}
                onChange={(typed) => {
                  const side = Number(typed.replace(",", "."));
                  if (side > 0) draft.set(size(sides.with(at, String(side))));
                }}
              />
            )}
          </Labelled>
        ))}
    </div>
  );
}
