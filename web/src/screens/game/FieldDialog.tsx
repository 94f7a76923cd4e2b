import { Trash2 } from "lucide-react";
import { type ReactElement, useId, useState } from "react";
import type { DefinedField, Edit, FieldType, KindDefinition } from "../../../generated/types";
import { useRemove } from "../../components";
import { Button, Labelled, Switch, TextArea, TextInput, count } from "../../ui";
import { EditDialog } from "./EditDialog";
import { FIELD_TYPES } from "./fieldTypes";

interface FieldDialogProps {
  kind: KindDefinition;
  /** Null for a new field. */
  defined: DefinedField | null;
  onClose: () => void;
}

export function FieldDialog({ kind, defined, onClose }: FieldDialogProps): ReactElement {
  const remove = useRemove();
  const group = useId();
  const [name, setName] = useState(defined?.field.name ?? "");
  const [type, setType] = useState(defined?.field.type ?? "wholeNumber");
  const [optional, setOptional] = useState(defined?.field.optional ?? false);
  const [list, setList] = useState(defined?.field.choices.join("\n") ?? "");
  const choices = type === "choice" ? list.split(/[\n,]/).flatMap((choice) => choice.trim() || []) : [];
  const types = (Object.keys(FIELD_TYPES) as FieldType[]).filter((it) => it !== "other" || defined?.field.type === it);
  const edit: Edit = {
    op: "defineField",
    kind: kind.id,
    key: defined?.key ?? null,
    field: { name: name.trim(), type, optional, choices },
  };
  function discard(key: string): void {
    onClose();
    void remove({ op: "removeField", kind: kind.id, key }, `“${name}” from ${count(kind.cards, "card")}`);
  }

  return (
    <EditDialog
      title={defined ? "Change a field" : `A new field for ${kind.label}`}
      confirm={defined ? "Save" : "Add the field"}
      edit={name.trim() && (type !== "choice" || choices.length > 0) ? edit : null}
      action={
        defined && (
          <Button variant="danger" icon={Trash2} onClick={() => discard(defined.key)}>
            Delete
          </Button>
        )
      }
      onClose={onClose}
    >
      <Labelled label="What is it called?" help="Such as speed, cost or element.">
        {(labelling) => <TextInput {...labelling} data-autofocus value={name} onChange={setName} />}
      </Labelled>
      <fieldset className="field-types">
        <legend>What goes in it?</legend>
        <div className="choice-tiles">
          {types.map((value) => {
            const { label, example, icon: Icon } = FIELD_TYPES[value];
            return (
              <label key={value} className="choice-tile">
                <input type="radio" name={group} checked={type === value} onChange={() => setType(value)} />
                <Icon size={22} aria-hidden />
                {label}
                <small>{example}</small>
              </label>
            );
          })}
        </div>
      </fieldset>
      {type === "choice" && (
        <Labelled label="The list" help="Put each on a line of its own.">
          {(labelling) => <TextArea {...labelling} placeholder={"fire\nwater\nair"} value={list} onChange={setList} />}
        </Labelled>
      )}
      <Switch label="A card can leave it empty" value={optional} onChange={setOptional} />
    </EditDialog>
  );
}
