import { type KeyboardEvent, type PointerEvent, useRef, type WheelEvent } from "react";
import type { Framing, Picture } from "../../../generated/types";
import { type Change, changed, middle, type Point } from "./framing";

/** What one pointer does. An element says so in its `data-grip`. */
export type Grip = "move" | "zoom" | "turn";

type Touch = PointerEvent<SVGSVGElement>;

const KEYS: Record<string, Change> = {
  ArrowLeft: { move: { x: -1.5, y: 0 } },
  ArrowRight: { move: { x: 1.5, y: 0 } },
  ArrowUp: { move: { x: 0, y: -1.5 } },
  ArrowDown: { move: { x: 0, y: 1.5 } },
  "+": { scale: 1.05 },
  "=": { scale: 1.05 },
  "-": { scale: 1 / 1.05 },
  ".": { turn: 1 },
  ",": { turn: -1 },
};
/** The wheel's gesture ends after a pause of this many milliseconds. */
const WHEEL_PAUSE = 350;

interface Gestures {
  onPointerDown: (event: Touch) => void;
  onPointerMove: (event: Touch) => void;
  onPointerUp: (event: Touch) => void;
  onPointerCancel: (event: Touch) => void;
  onWheel: (event: WheelEvent) => void;
  onKeyDown: (event: KeyboardEvent) => void;
  onKeyUp: () => void;
  onBlur: () => void;
}

/** Turns fingers, a mouse and keys into framings. `show` hears each, and `keep` the last of a gesture. */
export function useGestures(
  picture: Picture,
  shown: Framing,
  show: (framing: Framing) => void,
  keep: (framing: Framing) => void,
): Gestures {
  const pointers = useRef(new Map<number, { from: Point; to: Point }>());
  const drag = useRef<{ grip: Grip; from: Framing }>(null);
  /** The framing of the gesture that is under way. */
  const latest = useRef<Framing>(null);
  const pause = useRef<ReturnType<typeof setTimeout>>(undefined);

  const apply = (from: Framing, change: Change): void => show((latest.current = changed(picture, from, change)));
  function end(): void {
    if (pointers.current.size > 0 || !latest.current) return;
    keep(latest.current);
    latest.current = null;
  }
  /** A finger that comes or goes makes the others start from where they are. */
  function regrip(grip: Grip): void {
    for (const pointer of pointers.current.values()) pointer.from = pointer.to;
    drag.current = { grip, from: latest.current ?? shown };
  }
  function lift({ pointerId }: Touch): void {
    if (!pointers.current.delete(pointerId)) return;
    regrip("move");
    end();
  }

  return {
    onPointerDown(event) {
      if (event.button !== 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      pointers.current.set(event.pointerId, { from: pointOf(event), to: pointOf(event) });
      regrip(((event.target as Element).closest<SVGElement>("[data-grip]")?.dataset.grip ?? "move") as Grip);
    },
    onPointerMove(event) {
      const pointer = pointers.current.get(event.pointerId);
      if (!pointer || !drag.current) return;
      pointer.to = pointOf(event);
      const [first = pointer, second] = pointers.current.values();
      const { grip, from } = drag.current;
      if (second) {
        const move = minus(between(first.to, second.to), between(first.from, second.from));
        return apply(from, { move, ...twist(minus(second.from, first.from), minus(second.to, first.to)) });
      }
      const center = middle(picture.room);
      const { scale, turn } = twist(minus(first.from, center), minus(first.to, center));
      apply(from, { move: { move: minus(first.to, first.from) }, zoom: { scale }, turn: { turn } }[grip]);
    },
    onPointerUp: lift,
    onPointerCancel: lift,
    onWheel({ deltaY }) {
      apply(latest.current ?? shown, { scale: 1 - Math.sign(deltaY) * Math.min(0.1, 0.03 + Math.abs(deltaY) / 1000) });
      clearTimeout(pause.current);
      pause.current = setTimeout(end, WHEEL_PAUSE);
    },
    onKeyDown(event) {
      const change = KEYS[event.key];
      if (!change || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      apply(latest.current ?? shown, change);
    },
    onKeyUp: end,
    onBlur: end,
  };
}

/** In the card's millimetres. */
function pointOf({ currentTarget, clientX, clientY }: Touch): Point {
  return new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()?.inverse());
}

const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });
const between = (a: Point, b: Point): Point => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

/** How one arrow is stretched and turned to give another. */
function twist(from: Point, to: Point): { scale: number; turn: number } {
  return {
    scale: Math.hypot(to.x, to.y) / Math.max(1, Math.hypot(from.x, from.y)),
    turn: ((Math.atan2(to.y, to.x) - Math.atan2(from.y, from.x)) * 180) / Math.PI,
  };
}
