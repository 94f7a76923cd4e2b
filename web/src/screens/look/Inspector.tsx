import { ArrowDown, ArrowUp, Copy, SquareFunction, Trash2 } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import type { Edit, Form } from "../../../generated/types";
import { type ControlProps, Fields, OtherProblems, useProblems, useTypedEdit } from "../../components";
import { report } from "../../project";
import { Button, IconButton, Labelled, Notice, Stepper, TextArea } from "../../ui";
import { PlainControl } from "./controls";
import { type Layer, ancestry, iconOf, isUnseen } from "./layers";
import { sectionsOf } from "./sections";
import type { Placement } from "./usePlacement";

interface InspectorProps {
  layer: Layer;
  placement: Placement;
  onSelect: (layer: Layer) => void;
  /** Makes an edit, and selects what it made or moved. */
  onEdit: (edit: Edit) => void;
  onRemove: () => void;
}

/** Everything about the selected element. */
export function Inspector({ layer, placement, onSelect, onEdit, onRemove }: InspectorProps): ReactElement {
  const { element, siblings } = layer;
  const { id: target, form } = element;
  const Icon = iconOf(element.type);
  const move = (by: 1 | -1): ReactElement => {
    const possible = siblings[siblings.indexOf(element) + by] !== undefined;
    return (
      <IconButton
        icon={by > 0 ? ArrowUp : ArrowDown}
        size="small"
        label={by > 0 ? "Bring forward" : "Send backward"}
        aria-disabled={!possible}
        onClick={() => possible && onEdit({ op: "move", target, by })}
      />
    );
  };
  return (
    <div className="stack">
      <div className="row inspector-head">
        <Icon size={20} aria-hidden />
        <h2 className="grow ellipsis">{layer.label}</h2>
        {move(1)}
        {move(-1)}
        <IconButton icon={Copy} size="small" label="Copy this" onClick={() => onEdit({ op: "duplicate", target })} />
        <IconButton icon={Trash2} size="small" label="Delete this" onClick={onRemove} />
      </div>
      <OtherProblems target={form.id} fields={form.fields} />
      <Properties key={form.id} type={element.type} form={form}>
        <Position key={layer.key} layer={layer} placement={placement} onSelect={onSelect} />
      </Properties>
    </div>
  );
}

const MEASURES = [
  ["x", "Left"],
  ["y", "Top"],
  ["width", "Width"],
  ["height", "Height"],
] as const;

function Position({ layer, placement, onSelect }: Omit<InspectorProps, "onEdit" | "onRemove">): ReactElement {
  const { frame, place } = placement;
  const { free } = layer.element;
  if (!frame)
    return <>{isUnseen(layer.element) && <Notice>This is not drawn on this card. Try another card.</Notice>}</>;
  const stacked = ancestry(layer.parent).find(({ element }) => element.type !== "repeat");
  const holder = stacked && ["row", "column"].includes(stacked.element.type) ? stacked : null;
  return (
    <>
      <div className="measures">
        {MEASURES.map(([key, label]) => (
          <Labelled key={key} label={label}>
            {(labelling) => (
              <Stepper
                {...labelling}
                compact
                label={label}
                unit="mm"
                step={0.5}
                min={key === "x" || key === "y" ? null : 0}
                disabled={!free[key]}
                value={String(Number(frame[key].toFixed(2)))}
                onChange={(typed) => {
                  const length = parseFloat(typed.replace(",", "."));
                  if (Number.isFinite(length)) place({ ...frame, [key]: length });
                }}
              />
            )}
          </Labelled>
        ))}
      </div>
      {holder && !free.x && !free.y ? (
        <Notice
          actions={
            <Button size="small" onClick={() => onSelect(holder)}>
              Select the {holder.element.type}
            </Button>
          }
        >
          This stands in a {holder.element.type}, which puts it in its place.
        </Notice>
      ) : (
        MEASURES.some(([key]) => !free[key]) && (
          <Notice icon={SquareFunction}>
            The grey numbers are worked out for each card, so dragging leaves them be.
          </Notice>
        )
      )}
    </>
  );
}

function Properties({ type, form, children }: { type: string; form: Form; children: ReactNode }): ReactElement {
  const { id, values, formulas } = form;
  const send = useTypedEdit();
  const problems = useProblems(id);
  // A formula may pass through a plain value as it is typed, and its box must stay until it is left.
  const [typing, setTyping] = useState<string | null>(null);
  const isFormula = (key: string): boolean => key === typing || formulas.includes(key);
  const fields = form.fields.map((field) => (field.advanced ? field : { ...field, help: "" }));
  const { usual, folded } = sectionsOf(type, fields);

  function control(props: ControlProps): ReactNode {
    const { key, control, label } = props.field;
    if (!isFormula(key)) return <PlainControl prints={type === "text"} {...props} />;
    const field = { ...props.field, default: null, optional: false };
    return (
      <Formula {...props} onTyping={(on) => setTyping(on ? key : null)}>
        {control.type !== "code" && (
          <PlainControl
            field={field}
            aria-label={label}
            value=""
            onChange={(value) => {
              setTyping(null);
              return set(key, value, false).catch(report);
            }}
          />
        )}
      </Formula>
    );
  }
  function set(key: string, value: string, code: boolean): Promise<unknown> {
    return send({ op: "set", target: id, key, value: value || null, code }, `${id}/${key}`);
  }
  const shared = {
    values,
    problems,
    control,
    onChange: (key: string, value: string) => set(key, value, key === typing),
  };
  return (
    <>
      {usual.length > 0 && <Fields fields={usual} {...shared} />}
      {children}
      <div className="sections">
        {folded.map(({ title, fields }) => (
          <Fields key={title} more={title} fields={fields.map((it) => ({ ...it, advanced: true }))} {...shared} />
        ))}
      </div>
    </>
  );
}

interface FormulaProps extends ControlProps {
  onTyping: (typing: boolean) => void;
  /** The control that puts a plain value in the formula's place. */
  children: ReactNode;
}

function Formula({ field, onTyping, children, ...rest }: FormulaProps): ReactElement {
  // Colours are offered at once, since a child who came for them should not have to read first.
  const [replacing, setReplacing] = useState(["color", "paint"].includes(field.control.type));
  return (
    <div className="formula" onFocus={({ target }) => onTyping(target.id === rest.id)}>
      {replacing && children}
      <p>
        <SquareFunction size={16} aria-hidden /> A formula works this out:
      </p>
      <TextArea className="code" rows={1} spellCheck={false} autoCapitalize="off" {...rest} />
      {!replacing && children && (
        <Button size="small" onClick={() => setReplacing(true)}>
          Choose {field.label.toLowerCase()} myself
        </Button>
      )}
    </div>
  );
}
