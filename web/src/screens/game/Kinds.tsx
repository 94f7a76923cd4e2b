import { Lock, Pencil, Plus, Shapes, Trash2 } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { DefinedField, Definition, KindDefinition } from "../../../generated/types";
import { NameInput, OtherProblems, Section, useRemove } from "../../components";
import { Badge, Button, IconButton, Labelled, TextInput, capitalize, count } from "../../ui";
import { EditDialog } from "./EditDialog";
import { FieldDialog } from "./FieldDialog";
import { KindFormat } from "./KindFormat";
import { FIELD_TYPES } from "./fieldTypes";

export function Kinds({ definition: { kinds, form } }: { definition: Definition }): ReactElement {
  const [adding, setAdding] = useState(false);
  return (
    <Section title="Kinds of card" icon={Shapes} about="Every card has a name and a picture. Its kind adds the rest.">
      <ul className="kinds">
        {kinds.map((kind) => (
          <Kind key={kind.id} kind={kind} own={form !== null} />
        ))}
        {form && (
          <li>
            <button type="button" className="add-tile" onClick={() => setAdding(true)}>
              <Plus size={24} aria-hidden />
              New kind
            </button>
          </li>
        )}
      </ul>
      {adding && <KindDialog onClose={() => setAdding(false)} />}
    </Section>
  );
}

function KindDialog({ onClose }: { onClose: () => void }): ReactElement {
  const [name, setName] = useState("");
  const edit = name.trim() ? ({ op: "addKind", name: name.trim() } as const) : null;
  return (
    <EditDialog title="A new kind of card" size="small" confirm="Add the kind" edit={edit} onClose={onClose}>
      <Labelled label="What is it called?" help="Such as monster, spell or treasure.">
        {(labelling) => <TextInput {...labelling} data-autofocus value={name} onChange={setName} />}
      </Labelled>
    </EditDialog>
  );
}

function Kind({ kind, own }: { kind: KindDefinition; own: boolean }): ReactElement {
  const remove = useRemove();
  const [editing, setEditing] = useState<DefinedField | "new" | null>(null);
  const mine = own && !kind.inherited;
  return (
    <li className="panel stack kind" aria-label={capitalize(kind.label)}>
      <div className="row">
        <div className="grow">
          {mine ? (
            <NameInput label="Kind’s name" target={kind.id} name={kind.name} />
          ) : (
            <h3>{capitalize(kind.label)}</h3>
          )}
        </div>
        <Badge>{count(kind.cards, "card")}</Badge>
        {mine && (
          <IconButton
            icon={Trash2}
            size="small"
            label={`Delete ${kind.label}`}
            onClick={() => void remove({ op: "remove", target: kind.id }, `“${kind.label}”`)}
          />
        )}
      </div>
      <OtherProblems target={kind.id} fields={[]} />
      <ul className="kind-fields">
        <KindFormat kind={kind} own={own} />
        {kind.fields.map((defined) => (
          <li key={defined.key}>
            {own && !defined.inherited ? (
              <button type="button" onClick={() => setEditing(defined)}>
                <FieldSummary defined={defined} />
                <Pencil size={17} aria-hidden />
              </button>
            ) : (
              <div>
                <FieldSummary defined={defined} />
                {own && <Lock size={17} role="img" aria-label="Cannot be changed here" />}
              </div>
            )}
          </li>
        ))}
      </ul>
      {own && (
        <Button size="small" icon={Plus} onClick={() => setEditing("new")}>
          Add a field
        </Button>
      )}
      {editing && (
        <FieldDialog kind={kind} defined={editing === "new" ? null : editing} onClose={() => setEditing(null)} />
      )}
    </li>
  );
}

function FieldSummary({ defined: { field } }: { defined: DefinedField }): ReactElement {
  const { icon: Icon, label } = FIELD_TYPES[field.type];
  return (
    <>
      <Icon size={18} aria-hidden />
      <span className="grow">
        <strong>{capitalize(field.name)}</strong>
        <small className="ellipsis">
          {field.type === "choice" ? field.choices.join(", ") : label}
          {field.optional && " · can be empty"}
        </small>
      </span>
    </>
  );
}
