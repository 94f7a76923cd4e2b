/** Controls that open the libraries. */
import { Plus, Shapes } from "lucide-react";
import { type ReactElement, useState } from "react";
import { type ControlProps, FieldControl } from "../components/controls";
import { useCall } from "../project";
import { Button } from "../ui";
import { FontDialog } from "./FontDialog";
import { IconDialog, IconPicture, iconLabel } from "./IconDialog";
import "./library.css";

/** How an icon is typed in a text. */
export const inText = (name: string): string => (name.startsWith("{") ? name.toUpperCase() : `:${name}:`);

/** Shows the chosen icon, and opens the others. */
export function IconControl({ field, value, onChange, id, disabled }: ControlProps): ReactElement {
  const [open, setOpen] = useState(false);
  const icon = useCall("icons", {}).data?.find(({ name }) => name === value.toLowerCase());
  return (
    <div role="group" aria-label={field.label} id={id} className="row">
      {icon && <IconPicture svg={icon.svg} />}
      <span className="grow ellipsis">{iconLabel(value)}</span>
      <Button icon={Shapes} disabled={disabled} onClick={() => setOpen(true)}>
        Choose an icon
      </Button>
      {open && <IconDialog onPick={onChange} onClose={() => setOpen(false)} />}
    </div>
  );
}

/** The project's fonts, and a button for more. */
export function FontControl(props: ControlProps): ReactElement {
  const [open, setOpen] = useState(false);
  const { control } = props.field;
  // A font that is not in the menu has to be added before it can be used.
  const field = { ...props.field, control: control.type === "choice" ? { ...control, open: false } : control };
  return (
    <div className="row font-choice">
      <FieldControl {...props} field={field} />
      <Button icon={Plus} onClick={() => setOpen(true)}>
        More fonts
      </Button>
      {open && <FontDialog onPick={props.onChange} onClose={() => setOpen(false)} />}
    </div>
  );
}

/** A field of printed words, with a button that puts an icon where the cursor is. */
export function WordsControl({ iconless, ...props }: ControlProps & { iconless?: boolean }): ReactElement {
  const [open, setOpen] = useState(false);
  const [holder, setHolder] = useState<HTMLElement | null>(null);
  // Until the box has had the cursor, the icon goes at the end.
  const [touched, setTouched] = useState(false);
  function insert(name: string): void {
    const box = holder?.querySelector<HTMLInputElement | HTMLTextAreaElement>("input, textarea");
    const text = box?.value ?? props.value;
    const at = (touched ? box?.selectionEnd : null) ?? text.length;
    const before = text.slice(0, at).replace(/(?<=[^\s:}])$/, " ");
    props.onChange(before + inText(name) + text.slice(at));
  }
  return (
    <div ref={setHolder} className="words-control">
      <div className="words-box" onFocus={() => setTouched(true)}>
        <FieldControl {...props} />
      </div>
      {!iconless && (
        <Button size="small" variant="quiet" icon={Shapes} disabled={props.disabled} onClick={() => setOpen(true)}>
          Add an icon
        </Button>
      )}
      {open && <IconDialog onPick={insert} onClose={() => setOpen(false)} />}
    </div>
  );
}

/** For a form's `control`: gives long texts a button for icons. */
export function wordsControl(props: ControlProps): ReactElement | null {
  const { control } = props.field;
  return control.type === "text" && control.long ? <WordsControl {...props} /> : null;
}
