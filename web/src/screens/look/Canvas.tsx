import { type CSSProperties, type KeyboardEvent, type PointerEvent, type ReactElement, useRef, useState } from "react";
import type { Format, Frame } from "../../../generated/types";
import { CardFace } from "../../components";
import { useView } from "../../project";
import { classes, useDragArea } from "../../ui";
import { BODY, type Drag, type Grip, type Lines, type Point, canGrip, contains, drag, linesOf } from "./geometry";
import { type Hit, type Layer, ancestry, hitsAt } from "./layers";
import type { Placement } from "./usePlacement";

const STEPS = [-1, 0, 1] as const;
const HANDLES: Grip[] = STEPS.flatMap((y) => STEPS.map((x) => ({ x, y }))).filter(({ x, y }) => x !== 0 || y !== 0);
const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: { x: -0.5, y: 0 },
  ArrowRight: { x: 0.5, y: 0 },
  ArrowUp: { x: 0, y: -0.5 },
  ArrowDown: { x: 0, y: 0.5 },
};
/** In pixels: how far a press must go to be a drag, and how near a line pulls. */
const SLACK = 4;
const REACH = 6;

interface CanvasProps {
  face: string;
  format: Format;
  layers: readonly Layer[];
  selected: Hit | null;
  placement: Placement;
  snap: boolean;
  onSelect: (hit: Hit | null) => void;
  onRemove: () => void;
}

interface Gesture {
  pointer: number;
  origin: Point;
  start: Drag;
  lines: Lines;
  moved: boolean;
  /** What a tap, and not a drag, selects. */
  tapped: Hit;
}

/** The card, on which an element is picked, dragged and resized. */
export function Canvas({
  face,
  format,
  layers,
  selected,
  placement,
  snap,
  onSelect,
  onRemove,
}: CanvasProps): ReactElement {
  const { width, height } = format;
  // A small token has a narrower margin.
  const safeMargin = Math.min(
    useView((view) => view.game.safeMargin),
    width / 10,
    height / 10,
  );
  const card = useRef<HTMLDivElement>(null);
  useDragArea(card);
  const gesture = useRef<Gesture | null>(null);
  const [guides, setGuides] = useState<Lines | null>(null);
  const [hovered, setHovered] = useState<Hit | null>(null);
  const element = selected?.layer.element;
  const { frame, place } = placement;

  const pixel = (): number => width / card.current!.getBoundingClientRect().width;
  function pointOf({ clientX, clientY }: PointerEvent): Point {
    const { left, top } = card.current!.getBoundingClientRect();
    return { x: (clientX - left) * pixel(), y: (clientY - top) * pixel() };
  }

  function press(event: PointerEvent, grip: Grip): void {
    if (event.button !== 0 || !event.isPrimary) return;
    event.stopPropagation();
    const origin = pointOf(event);
    const [under] = hitsAt(layers, origin);
    // What is selected can be dragged from behind other things, unless it is the ground of the whole card.
    const holds =
      element &&
      frame &&
      contains(frame, element.rotation, origin) &&
      frame.width * frame.height < 0.8 * width * height;
    const hit = selected && (grip !== BODY || holds) ? selected : under;
    onSelect(hit ?? null);
    if (!hit) return;
    const { frames, rotation, free } = hit.layer.element;
    const others = layers.filter((layer) => !ancestry(layer).includes(hit.layer));
    const safe = { x: safeMargin, y: safeMargin, width: width - 2 * safeMargin, height: height - 2 * safeMargin };
    gesture.current = {
      pointer: event.pointerId,
      origin,
      start: { from: (hit === selected && frame) || frames[hit.frame]!, rotation, free, grip },
      lines: linesOf([{ x: 0, y: 0, width, height }, safe, ...others.flatMap((layer) => layer.element.frames)]),
      moved: false,
      tapped: (grip === BODY && under) || hit,
    };
    card.current?.setPointerCapture(event.pointerId);
  }

  function onPointerMove(event: PointerEvent): void {
    const now = gesture.current;
    const point = pointOf(event);
    if (!now) {
      const [under = null] = event.pointerType === "mouse" ? hitsAt(layers, point) : [];
      if (under?.layer !== hovered?.layer || under?.frame !== hovered?.frame) setHovered(under);
      return;
    }
    const by = { x: point.x - now.origin.x, y: point.y - now.origin.y };
    if (now.pointer !== event.pointerId || (!now.moved && Math.hypot(by.x, by.y) < SLACK * pixel())) return;
    now.moved = true;
    const dragged = drag(now.start, by, snap && !event.altKey ? { lines: now.lines, reach: REACH * pixel() } : null);
    place(dragged.frame);
    setGuides(dragged.guides);
  }

  function release(cancelled: boolean): void {
    const now = gesture.current;
    if (now?.moved && cancelled) place(now.start.from);
    if (now && !now.moved && !cancelled) onSelect(now.tapped);
    gesture.current = null;
    setGuides(null);
    setHovered(null);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const by = ARROWS[event.key];
    if (by && element && frame) {
      const grip: Grip = event.shiftKey ? { x: 1, y: 1 } : BODY;
      place(drag({ from: frame, rotation: 0, free: element.free, grip }, by, null).frame);
    } else if (event.key === "Escape") {
      if (gesture.current) release(true);
      else onSelect(null);
    } else if (element && (event.key === "Delete" || event.key === "Backspace")) onRemove();
    else return;
    event.preventDefault();
  }

  const across = (length: number): string => `${(100 * length) / width}%`;
  const down = (length: number): string => `${(100 * length) / height}%`;
  const box = (at: Frame, rotation: number): CSSProperties => ({
    left: across(at.x),
    top: down(at.y),
    width: across(at.width),
    height: down(at.height),
    rotate: `${rotation}deg`,
  });
  const hover = !guides && hovered?.layer.element.frames[hovered.frame];

  return (
    <div className="fitted" style={{ "--aspect": width / height }}>
      <div
        ref={card}
        className="canvas"
        role="application"
        aria-label={`${selected?.layer.label ?? "The card"}. Arrow keys move what is selected, and resize it with Shift.`}
        tabIndex={0}
        onPointerDown={(event) => press(event, BODY)}
        onPointerMove={onPointerMove}
        onPointerUp={() => release(false)}
        onPointerCancel={() => release(true)}
        onPointerLeave={() => setHovered(null)}
        onKeyDown={onKeyDown}
      >
        <CardFace urgent face={face} format={format} alt="" />
        {guides && <span className="safe-area" style={{ inset: `${down(safeMargin)} ${across(safeMargin)}` }} />}
        {hover && <span className="outline" style={box(hover, hovered.layer.element.rotation)} />}
        {element?.frames.map(
          (twin, at) =>
            at !== selected?.frame && <span key={at} className="outline" style={box(twin, element.rotation)} />,
        )}
        {element && frame && (
          <span
            className={classes("selected", canGrip(BODY, element.free) && "movable")}
            style={box(frame, element.rotation)}
          >
            {HANDLES.filter((grip) => canGrip(grip, element.free)).map((grip) => (
              <span
                key={`${grip.x} ${grip.y}`}
                className="handle"
                data-grip={`${grip.x} ${grip.y}`}
                style={{ "--x": grip.x, "--y": grip.y }}
                onPointerDown={(event) => press(event, grip)}
              />
            ))}
          </span>
        )}
        {guides?.x.map((x) => (
          <span key={x} className="guide upright" style={{ left: across(x) }} />
        ))}
        {guides?.y.map((y) => (
          <span key={y} className="guide level" style={{ top: down(y) }} />
        ))}
      </div>
    </div>
  );
}
