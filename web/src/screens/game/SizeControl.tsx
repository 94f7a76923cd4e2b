import type { ReactElement } from "react";
import type { Choice } from "../../../generated/types";
import type { ControlProps } from "../../components";
import { useView } from "../../project";
import { Labelled, Select, Stepper, useDraft } from "../../ui";

/** A card's size: one with a name, or any width and height. */
export function SizeControl({ field, value, onChange, ...rest }: ControlProps): ReactElement {
  const { width, height } = useView((view) => view.game);
  const choices = field.control.type === "choice" ? field.control.choices : [];
  const draft = useDraft(value || (field.default ?? ""), onChange);
  const named = choices.some((choice) => choice.value === draft.value);
  const typed = /^([\d.]+)mm, ([\d.]+)mm$/.exec(draft.value)?.slice(1);
  const sides = typed ?? [width, height].map((side) => String(Number(side.toFixed(2))));
  const size = (sides: string[]): string => sides.map((side) => `${side}mm`).join(", ");
  const measured = (choice: Choice): Choice =>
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
