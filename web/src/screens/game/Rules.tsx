import { Pencil, Plus, Scale, Trash2 } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { Definition, Limit } from "../../../generated/types";
import { Section, useRemove } from "../../components";
import { Button, IconButton, Labelled, Notice, Prose, Select, Stepper, capitalize } from "../../ui";
import { EditDialog } from "./EditDialog";
import { isNumeric } from "./fieldTypes";

export function Rules({ definition }: { definition: Definition }): ReactElement {
  const remove = useRemove();
  const [editing, setEditing] = useState<Limit | "new" | null>(null);
  const { rules, form } = definition;
  return (
    <Section
      className="panel"
      title="Rules"
      icon={Scale}
      about={rules.length > 0 ? "Cards and decks are checked by these." : "There are none, so anything goes."}
      action={
        form && (
          <Button icon={Plus} className="shrinks" onClick={() => setEditing("new")}>
            <span>Add a limit</span>
          </Button>
        )
      }
    >
      {rules.length > 0 && (
        <ul className="game-rules">
          {rules.map(({ id, says, limit }, at) => (
            <li key={at} className="row">
              <p className="grow">
                <Prose text={capitalize(says)} />
              </p>
              {limit && (
                <IconButton icon={Pencil} size="small" label={`Change: ${says}`} onClick={() => setEditing(limit)} />
              )}
              {id !== null && (
                <IconButton
                  icon={Trash2}
                  size="small"
                  label={`Delete: ${says}`}
                  onClick={() => void remove({ op: "remove", target: id }, "a rule")}
                />
              )}
            </li>
          ))}
        </ul>
      )}
      {editing && (
        <LimitDialog
          definition={definition}
          old={editing === "new" ? null : editing}
          onClose={() => setEditing(null)}
        />
      )}
    </Section>
  );
}

interface LimitDialogProps {
  definition: Definition;
  old: Limit | null;
  onClose: () => void;
}

function LimitDialog({ definition: { kinds }, old, onClose }: LimitDialogProps): ReactElement {
  const subjects = [
    ...kinds.flatMap(({ name, label, fields }) =>
      fields
        .filter(({ field }) => isNumeric(field.type))
        .map(({ key, field }) => ({ kind: name, field: key, label: `${label}: ${field.name.toLowerCase()}` })),
    ),
    { kind: null, field: null, label: "Cards in a deck" },
    ...kinds.map(({ name, label }) => ({ kind: name, field: null, label: `${label} cards in a deck` })),
  ];
  const [at, setAt] = useState(old ? subjects.findIndex((it) => it.kind === old.kind && it.field === old.field) : 0);
  const [typed, setTyped] = useState([old?.min, old?.max].map((end) => String(end ?? "")));
  const [min = null, max = null] = typed.map((end) => (end.trim() ? Number(end.replace(",", ".")) : null));
  const subject = subjects[at] ?? old;
  const fault = [min, max].some(Number.isNaN)
    ? "A limit must be a number."
    : min !== null && max !== null && min > max && "The least cannot be more than the most.";
  const limit = subject && !fault && (min ?? max) !== null && { kind: subject.kind, field: subject.field, min, max };

  return (
    <EditDialog
      title={old ? "Change a limit" : "A new limit"}
      size="small"
      confirm="Save the limit"
      edit={limit ? { op: "setLimit", limit } : null}
      onClose={onClose}
    >
      <Labelled label="What has a limit?">
        {(labelling) => (
          <Select
            {...labelling}
            data-autofocus
            disabled={old !== null}
            options={subjects.map(({ label }, at) => ({ value: String(at), label: capitalize(label) }))}
            value={at < 0 ? "" : String(at)}
            onChange={(at) => setAt(Number(at))}
          />
        )}
      </Labelled>
      <div className="row">
        {["At least", "At most"].map((label, end) => (
          <Labelled key={label} label={label} className="grow">
            {(labelling) => (
              <Stepper
                {...labelling}
                label={label}
                placeholder="Any"
                value={typed[end]!}
                onChange={(number) => setTyped(typed.with(end, number))}
              />
            )}
          </Labelled>
        ))}
      </div>
      {fault && <Notice tone="warning">{fault}</Notice>}
    </EditDialog>
  );
}
