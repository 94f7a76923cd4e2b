import {
  Circle,
  Columns3,
  Group,
  Image,
  type LucideIcon,
  Puzzle,
  Repeat,
  Rows3,
  Shapes,
  Slash,
  Square,
  Star,
  Type,
  Variable,
} from "lucide-react";
import type { Element } from "../../../generated/types";
import { type Point, contains } from "./geometry";

/** An element at its place in the tree. An element of a part is in the tree once for each use of the part. */
export interface Layer {
  key: string;
  label: string;
  element: Element;
  parent: Layer | null;
  depth: number;
  siblings: readonly Element[];
}

/** Every element, with the top one first and each group before what it holds. */
export function layersOf(siblings: readonly Element[], parent: Layer | null = null): Layer[] {
  return siblings.toReversed().flatMap((element) => {
    const layer = {
      key: `${parent?.key ?? ""} ${element.id}`,
      label: labelOf(element),
      element,
      parent,
      depth: (parent?.depth ?? -1) + 1,
      siblings,
    };
    return [layer, ...layersOf(element.children, layer)];
  });
}

/** The layer, then the group that holds it, and so on outwards. */
export function ancestry(layer: Layer | null): Layer[] {
  return layer ? [layer, ...ancestry(layer.parent)] : [];
}

/** A layer, and which of its element's frames is meant. */
export interface Hit {
  layer: Layer;
  frame: number;
}

/** What is drawn at a point. The smallest comes first, since a large box behind or over it is seldom what is meant. */
export function hitsAt(layers: readonly Layer[], point: Point): Hit[] {
  const hits = layers.flatMap((layer) => {
    const { frames, rotation } = layer.element;
    const frame = frames.findIndex((frame) => contains(frame, rotation, point));
    return frame < 0 ? [] : [{ layer, frame, area: frames[frame]!.width * frames[frame]!.height }];
  });
  return hits.sort((a, b) => Math.round(a.area - b.area) || b.layer.depth - a.layer.depth);
}

const ICONS: Partial<Record<string, LucideIcon>> = {
  text: Type,
  image: Image,
  rect: Square,
  ellipse: Circle,
  line: Slash,
  path: Shapes,
  icon: Star,
  group: Group,
  row: Columns3,
  column: Rows3,
  repeat: Repeat,
  let: Variable,
};

export function iconOf(type: string): LucideIcon {
  return ICONS[type] ?? Puzzle;
}

/** Whether it draws something on other cards, but not on this one. */
export function isUnseen({ type, frames, children }: Element): boolean {
  return type !== "let" && frames.length === 0 && children.length === 0;
}

/** The element's label, without the marks of the language. */
function labelOf({ label }: Element): string {
  return label.replace(/:([a-z-]+):/g, "$1").replace(/["{}*]/g, "");
}
