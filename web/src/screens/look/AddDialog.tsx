import type { ReactElement } from "react";
import type { Choice } from "../../../generated/types";
import { Button, Dialog } from "../../ui";
import { iconOf } from "./layers";

interface AddDialogProps {
  /** Sorts of element, such as "rect", and texts that print a field, such as "text:cost". */
  addable: readonly Choice[];
  onPick: (element: string) => void;
  onClose: () => void;
}

export function AddDialog({ addable, onPick, onClose }: AddDialogProps): ReactElement {
  const fields = addable.filter(({ value }) => value.includes(":"));
  const pick = (value: string) => (): void => {
    onClose();
    onPick(value);
  };
  return (
    <Dialog title="What shall we add?" onClose={onClose}>
      <div className="stack">
        <div className="choice-tiles element-tiles">
          {addable
            .filter((choice) => !fields.includes(choice))
            .map(({ value, label }) => {
              const Icon = iconOf(value);
              return (
                <button key={value} type="button" className="choice-tile" onClick={pick(value)}>
                  <Icon size={28} aria-hidden />
                  {label}
                </button>
              );
            })}
        </div>
        <h3>Or show something that each card has</h3>
        <div className="row wrap">
          {fields.map(({ value, label }) => (
            <Button key={value} size="small" onClick={pick(value)}>
              {label.replace(/^.*?: /, "")}
            </Button>
          ))}
        </div>
      </div>
    </Dialog>
  );
}
