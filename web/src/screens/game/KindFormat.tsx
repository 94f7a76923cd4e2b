import {
  Circle,
  Hexagon,
  type LucideIcon,
  Pencil,
  RectangleHorizontal,
  RectangleVertical,
  Squircle,
} from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import type { Format, KindDefinition } from "../../../generated/types";
import { CardFace, type ControlProps, Form } from "../../components";
import { useView } from "../../project";
import { Button, Dialog, Stepper, capitalize, useDraft } from "../../ui";
import { SizeControl, millimetres } from "./SizeControl";

const SHAPES: Record<string, { label: string; icon: LucideIcon }> = {
  rectangle: { label: "Rectangle", icon: RectangleVertical },
  rounded: { label: "Round corners", icon: Squircle },
  circle: { label: "Circle", icon: Circle },
  hex: { label: "Hexagon", icon: Hexagon },
};

const hasOneSide = (shape: string): boolean => shape === "circle" || shape === "hex";

function measures({ width, height }: Format, shape: string): string {
  return hasOneSide(shape) && width === height
    ? `${millimetres(width)} mm across`
    : `${millimetres(width)} × ${millimetres(height)} mm`;
}

/** A kind's size and shape, as a line of its list. In the user's own game, it opens a dialog to change them. */
export function KindFormat({ kind, own }: { kind: KindDefinition; own: boolean }): ReactElement {
  const [open, setOpen] = useState(false);
  const { form, format } = kind;
  const shape = form.values.shape ?? "rectangle";
  const { label, icon } = SHAPES[shape]!;
  const isLandscape = shape === "rectangle" && format.width > format.height;
  const Icon = isLandscape ? RectangleHorizontal : icon;
  const summary = (
    <>
      <Icon size={18} aria-hidden />
      <span className="grow">
        <strong>Size and shape</strong>
        <small className="ellipsis">
          {isLandscape ? "Landscape" : label} · {measures(format, shape)}
        </small>
      </span>
    </>
  );
  return (
    <li>
      {own && form.fields.length > 0 ? (
        <button type="button" onClick={() => setOpen(true)}>
          {summary}
          <Pencil size={17} aria-hidden />
        </button>
      ) : (
        <div>{summary}</div>
      )}
      {open && <FormatDialog kind={kind} shape={shape} onClose={() => setOpen(false)} />}
    </li>
  );
}

function FormatDialog(props: { kind: KindDefinition; shape: string; onClose: () => void }): ReactElement {
  const { kind, shape, onClose } = props;
  const card = useView((view) => view.cards.find((card) => card.kind === kind.name));
  const control = (props: ControlProps): ReactNode => {
    if (props.field.key === "shape") return <ShapeControl {...props} />;
    if (hasOneSide(shape)) return <Across {...props} format={kind.format} />;
    return <SizeControl {...props} size={kind.format} unset="The same as the game" />;
  };
  const done = (
    <Button variant="primary" onClick={onClose}>
      Done
    </Button>
  );
  return (
    <Dialog title={`${capitalize(kind.label)}: size and shape`} onClose={onClose} actions={done}>
      <div className="stack">
        {card && (
          <div className="format-stage felt">
            <div className="fitted" style={{ "--aspect": card.format.width / card.format.height }}>
              <CardFace urgent face={card.front} format={card.format} alt={card.name} />
            </div>
          </div>
        )}
        <Form form={kind.form} more={null} control={control} />
      </div>
    </Dialog>
  );
}

function ShapeControl({ field, value, onChange, id }: ControlProps): ReactElement {
  const draft = useDraft(value, onChange);
  return (
    <div id={id} className="choice-tiles shapes" role="radiogroup" aria-label={field.label}>
      {Object.entries(SHAPES).map(([shape, { label, icon: Icon }]) => (
        <label key={shape} className="choice-tile">
          <input type="radio" name={id} checked={shape === draft.value} onChange={() => draft.set(shape)} />
          <Icon size={28} aria-hidden />
          {label}
        </label>
      ))}
    </div>
  );
}

/** The one measure of a circle or a hexagon. */
function Across({ field, value, onChange, format, ...rest }: ControlProps & { format: Format }): ReactElement {
  const draft = useDraft(value, onChange);
  return (
    <Stepper
      {...rest}
      label={field.label}
      unit="mm"
      min={1}
      value={/^([\d.]+)mm$/.exec(draft.value)?.[1] ?? millimetres(Math.max(format.width, format.height))}
      onChange={(typed) => {
        const side = Number(typed.replace(",", "."));
        if (side > 0) draft.set(`${side}mm`);
      }}
    />
  );
}
