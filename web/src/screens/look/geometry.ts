/** Dragging and snapping, in millimetres. */
import type { Frame, Freedom } from "../../../generated/types";

export interface Point {
  x: number;
  y: number;
}

/** On each axis, the edge that is held: -1 the first, 1 the last, 0 neither. With neither on both, the box moves. */
export interface Grip {
  x: -1 | 0 | 1;
  y: -1 | 0 | 1;
}

/** The lines that a box snaps to, or has snapped to. */
export interface Lines {
  x: number[];
  y: number[];
}

export interface Snapping {
  lines: Lines;
  /** How near an edge must come to a line. */
  reach: number;
}

export const BODY: Grip = { x: 0, y: 0 };
const AXES = [
  ["x", "width"],
  ["y", "height"],
] as const;
const SMALLEST = 1;
/** Away from a line, a box snaps to a grid of this size. */
const GRID = 0.5;

const tidy = (length: number): number => Math.round(length * 100) / 100;

export function turn({ x, y }: Point, degrees: number): Point {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}

function middle({ x, y, width, height }: Frame): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

/** Whether a point is in a turned box. A thin box, such as a line's, counts as wide enough to hit. */
export function contains(frame: Frame, rotation: number, point: Point): boolean {
  const centre = middle(frame);
  const { x, y } = turn({ x: point.x - centre.x, y: point.y - centre.y }, -rotation);
  return Math.abs(x) <= Math.max(frame.width / 2, 1) && Math.abs(y) <= Math.max(frame.height / 2, 1);
}

/** The edges and middles of some boxes. */
export function linesOf(frames: readonly Frame[]): Lines {
  return {
    x: frames.flatMap(({ x, width }) => [x, x + width / 2, x + width]),
    y: frames.flatMap(({ y, height }) => [y, y + height / 2, y + height]),
  };
}

export function canGrip(grip: Grip, free: Freedom): boolean {
  if (grip.x === 0 && grip.y === 0) return free.x || free.y;
  return AXES.every(([at, size]) => grip[at] === 0 || (free[size] && (grip[at] > 0 || free[at])));
}

export interface Drag {
  from: Frame;
  rotation: number;
  free: Freedom;
  grip: Grip;
}

/** Where a box is once its grip has gone so far, and the lines that it snapped to. What is not free stays. */
export function drag(start: Drag, by: Point, snapping: Snapping | null): { frame: Frame; guides: Lines } {
  const { from, rotation, free, grip } = start;
  const moving = grip.x === 0 && grip.y === 0;
  const along = moving ? by : turn(by, -rotation);
  const frame = { ...from };
  const guides: Lines = { x: [], y: [] };

  for (const [at, size] of AXES) {
    if (moving ? !free[at] : grip[at] === 0 || !free[size]) continue;
    const shares = moving ? [0, 0.5, 1] : [grip[at] < 0 ? 0 : 1];
    const edges = shares.map((share) => from[at] + share * from[size] + along[at]);
    let distance = along[at];
    if (snapping) {
      const { shift, line } = snap(edges, rotation === 0 ? snapping.lines[at] : [], snapping.reach);
      distance += shift;
      if (line !== null) guides[at].push(line);
    }
    if (moving) frame[at] = tidy(from[at] + distance);
    else frame[size] = tidy(Math.max(Math.min(SMALLEST, from[size]), from[size] + grip[at] * distance));
  }

  if (!moving) {
    // A box turns about its middle, so the middle moves by half the growth to keep the far edge still.
    const [wider, taller] = [frame.width - from.width, frame.height - from.height];
    const shift = turn({ x: (grip.x * wider) / 2, y: (grip.y * taller) / 2 }, rotation);
    if (free.x && (wider || rotation)) frame.x = tidy(from.x + shift.x - wider / 2);
    if (free.y && (taller || rotation)) frame.y = tidy(from.y + shift.y - taller / 2);
  }
  return { frame, guides };
}

function snap(edges: number[], lines: number[], reach: number): { shift: number; line: number | null } {
  const pulls = edges.flatMap((edge) => lines.map((line) => ({ shift: line - edge, line })));
  const [nearest] = pulls.sort((a, b) => Math.abs(a.shift) - Math.abs(b.shift));
  if (nearest && Math.abs(nearest.shift) <= reach) return nearest;
  const edge = edges[0] ?? 0;
  return { shift: Math.round(edge / GRID) * GRID - edge, line: null };
}
