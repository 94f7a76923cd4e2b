/** Where a picture lies in its frame while it is dragged. The core does the same sums in `placement.rs`. */
import type { Edit, Frame, Framing, Picture } from "../../../generated/types";

export interface Point {
  x: number;
  y: number;
}

/** The keys that belong to one picture, and go when it does. */
export const SETTINGS = ["art-fit", "art-style", "art-zoom", "art-focus", "art-turn"];
export const LEAST_ZOOM = 0.2;
export const MOST_ZOOM = 10;
/** A turn snaps to a right angle that is this many degrees away. */
const SNAP = 4;

const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));
export const middle = ({ x, y, width, height }: Frame): Point => ({ x: x + width / 2, y: y + height / 2 });
export const quarters = (turn: number): number => Math.round(turn / 90);
/** The degrees that are left after the nearest quarter turn. */
export const tilt = (turn: number): number => turn - 90 * quarters(turn);
const radians = (degrees: number): number => (degrees * Math.PI) / 180;

/** The picture's box after its quarter turns, from the middle of its room, and before its tilt. */
export function place({ ratio, room, fit, align }: Picture, { zoom, focus, turn }: Framing): Frame {
  const [sin, cos] = [Math.abs(Math.sin(radians(tilt(turn)))), Math.cos(radians(tilt(turn)))];
  const around = (width: number, height: number) => [width * cos + height * sin, width * sin + height * cos] as const;
  const [wide, high] = quarters(turn) % 2 === 0 ? [ratio, 1] : [1, ratio];
  const [across, down] = around(room.width, room.height);
  const scale =
    fit === "contain"
      ? Math.min(room.width / around(wide, high)[0], room.height / around(wide, high)[1])
      : Math.max(across / wide, down / high);
  const [width, height] = fit === "stretch" ? [across * zoom, down * zoom] : [wide * scale * zoom, high * scale * zoom];
  const start = (room: number, length: number, axis: 0 | 1): number => {
    const spare = room - length;
    const offset = focus ? room / 2 - focus[axis] * length : spare * align[axis];
    return clamp(offset, Math.min(spare, 0), Math.max(spare, 0)) - room / 2;
  };
  return { x: start(across, width, 0), y: start(down, height, 1), width, height };
}

/** What a gesture does. */
export interface Change {
  /** In the card's millimetres. */
  move?: Point;
  scale?: number;
  /** Degrees clockwise. */
  turn?: number;
}

/** The framing after a change. It is rounded as it will be written, and its focus is the point in the middle. */
export function changed(picture: Picture, from: Framing, { move, scale = 1, turn: by = 0 }: Change): Framing {
  const inMiddle = ({ x, y, width, height }: Frame): [number, number] => [-x / width, -y / height];
  let turn = Math.round(from.turn + by + 720) % 360;
  if (by !== 0 && Math.abs(by) !== 1 && Math.abs(tilt(turn)) <= SNAP) turn = (90 * quarters(turn)) % 360;
  const zoom = Math.round(100 * clamp(from.zoom * scale, LEAST_ZOOM, MOST_ZOOM)) / 100;
  if (!move && !from.focus && picture.align.every((share) => share === 0.5)) return { zoom, turn, focus: null };

  let focus = inMiddle(place(picture, from));
  for (let left = (quarters(turn) - quarters(from.turn) + 4) % 4; left > 0; left--) focus = [1 - focus[1], focus[0]];
  if (move) {
    const { width, height } = place(picture, { zoom, turn, focus });
    const [sin, cos] = [Math.sin(radians(tilt(turn))), Math.cos(radians(tilt(turn)))];
    focus = [focus[0] - (move.x * cos + move.y * sin) / width, focus[1] - (move.y * cos - move.x * sin) / height];
  }
  const [across, down] = inMiddle(place(picture, { zoom, turn, focus }));
  const rounded = (share: number): number => Math.round(1000 * clamp(share, 0, 1)) / 1000;
  return { zoom, turn, focus: [rounded(across), rounded(down)] };
}

const percent = (share: number): string => `${Math.round(share * 1000) / 10}%`;

/** The card's fields for a framing. Null takes a field out. */
export function valuesOf({ zoom, focus, turn }: Framing): Record<string, string | null> {
  return {
    "art-zoom": zoom === 1 ? null : percent(zoom),
    "art-focus": focus && focus.map(percent).join(", "),
    "art-turn": turn === 0 ? null : String(turn > 180 ? turn - 360 : turn),
  };
}

/** One edit that sets several fields, and so is one step for undo. */
export function setAll(target: string, values: Record<string, string | null>, ...more: Edit[]): Edit {
  const edits = Object.entries(values).map(([key, value]): Edit => ({ op: "set", target, key, value }));
  return { op: "all", edits: [...edits, ...more] };
}
