/** The controls of Look for values that are not formulas. */
import {
  AlignCenter,
  AlignJustify,
  AlignLeft,
  AlignRight,
  AlignVerticalJustifyCenter,
  AlignVerticalJustifyEnd,
  AlignVerticalJustifyStart,
  Ban,
  Circle,
  Diamond,
  DoorClosed,
  Heart,
  Hexagon,
  type LucideIcon,
  Shield,
  Square,
  Star,
} from "lucide-react";
import type { ReactElement } from "react";
import { type ControlProps, FieldControl } from "../../components";
import { FontControl, IconControl, WordsControl } from "../../library";
import { Segmented } from "../../ui";
import { PaintControl } from "./PaintControl";

const ALIGNMENTS = {
  left: AlignLeft,
  center: AlignCenter,
  right: AlignRight,
  justify: AlignJustify,
  top: AlignVerticalJustifyStart,
  middle: AlignVerticalJustifyCenter,
  bottom: AlignVerticalJustifyEnd,
};

/** The keys whose choices are shown as pictures. */
const PICTURES: Partial<Record<string, Partial<Record<string, LucideIcon>>>> = {
  align: ALIGNMENTS,
  valign: ALIGNMENTS,
  clip: {
    no: Ban,
    yes: Square,
    circle: Circle,
    arch: DoorClosed,
    diamond: Diamond,
    hexagon: Hexagon,
    shield: Shield,
    star: Star,
    heart: Heart,
  },
};

/** `prints` says that the element is a text. */
export function PlainControl({ prints, ...props }: ControlProps & { prints?: boolean }): ReactElement {
  const { field, value, onChange, id } = props;
  const { key, control, label } = field;
  if (control.type === "paint") return <PaintControl {...props} />;
  if (control.type === "icon") return <IconControl {...props} />;
  if (control.type !== "choice") return <FieldControl {...props} />;
  if (key === "font") return <FontControl {...props} />;
  const isChoice = value === "" || control.choices.some((choice) => choice.value === value);
  if (prints && key === "value") return <WordsControl {...props} iconless={isChoice} />;
  const pictures = PICTURES[key];
  if (!pictures || !isChoice) return <FieldControl {...props} />;
  const options = control.choices.map((choice) => ({ ...choice, icon: pictures[choice.value] }));
  const shown = value || (field.default ?? "");
  return (
    <Segmented iconsOnly className={key} id={id} label={label} options={options} value={shown} onChange={onChange} />
  );
}
