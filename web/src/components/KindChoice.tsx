import type { ReactElement } from "react";
import type { Field, KindView } from "../../generated/types";
import { Fields } from "./Form";
import { useTypedEdit } from "./hooks";

interface KindChoiceProps {
  /** A card or a power. */
  of: { id: string; kind: string | null };
  kinds: readonly KindView[];
  disabled?: boolean;
}

/** Changes the kind of a card or power. It is not shown where there is nothing to choose. */
export function KindChoice({ of: { id, kind }, kinds, disabled }: KindChoiceProps): ReactElement | null {
  const send = useTypedEdit();
  if (kinds.length < 2 && kind !== null) return null;
  const field: Field = {
    key: "kind",
    label: "Kind",
    help: "",
    control: { type: "choice", choices: kinds.map(({ name, label }) => ({ value: name, label })), open: false },
    optional: false,
    default: null,
    advanced: false,
  };
  return (
    <Fields
      fields={[field]}
      values={{ kind: kind ?? "" }}
      disabled={disabled}
      onChange={(_, kind) => send({ op: "setKind", target: id, kind })}
    />
  );
}
