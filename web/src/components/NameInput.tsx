import { type ComponentProps, type ReactElement, useEffect, useRef } from "react";
import { Labelled, Notice, Prose, TextInput, capitalize } from "../ui";
import { useRefusal, useTypedEdit } from "./hooks";

interface NameInputProps extends Omit<ComponentProps<"input">, "value" | "onChange"> {
  label: string;
  /** A card, power, deck, match or kind. */
  target: string;
  name: string;
  /** The name was just made up, so it is selected, ready to be typed over. */
  fresh?: boolean;
}

/** Renames as one types. A name that is taken is explained here, and the last good one stays. */
export function NameInput({ label, target, name, fresh = false, ...rest }: NameInputProps): ReactElement {
  const send = useTypedEdit();
  const [refusal, attempt, clear] = useRefusal();
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (!fresh) return;
    // On a touch screen, the keyboard would hide what has just been made.
    if (matchMedia("(pointer: coarse)").matches) return void input.current?.scrollIntoView({ block: "center" });
    input.current?.focus();
    input.current?.select();
  }, [fresh]);
  return (
    <Labelled label={label} className="name-input" problems={refusal && <Refusal reason={refusal} />}>
      {(labelling) => (
        <TextInput
          {...labelling}
          ref={input}
          value={name}
          aria-invalid={refusal !== null}
          onChange={(name) =>
            attempt(name.trim() && send({ op: "rename", target, name: name.trim() }, `${target}/name`))
          }
          onBlur={clear}
          {...rest}
        />
      )}
    </Labelled>
  );
}

export function Refusal({ reason }: { reason: string }): ReactElement {
  return (
    <div role="alert" className="problems">
      <Notice tone="error">
        <Prose text={capitalize(reason)} />
      </Notice>
    </div>
  );
}
