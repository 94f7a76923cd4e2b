import { Check, Redo2, Trash2, Undo2 } from "lucide-react";
import {
  type KeyboardEvent,
  type PointerEvent,
  type ReactElement,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
} from "react";
import type { Edited, File } from "../../../generated/types";
import { CardFace } from "../../components/CardFace";
import { sameBytes } from "../../core/files";
import { report } from "../../project";
import { useSelector, useStore } from "../../project/context";
import { readFile } from "../../storage/disk";
import { Button, Dialog, IconButton, useDragArea } from "../../ui";
import { Drawing } from "./drawing";
import { Colors, FIRST_PEN, Tools } from "./PadTools";
import { type Pen, type Point, Stroke } from "./paint";
import { loadImage, pictureBlob } from "./prepare";

interface DrawingPadProps {
  /** For the new file. */
  name: string;
  /** The path of a picture to draw on. That file stays as it is. */
  startFrom?: string;
  /** The card on which the drawing shows as it grows. */
  face?: string;
  store: (picture: File) => Promise<Edited>;
  onClose: () => void;
}

export function DrawingPad({ name, startFrom, face, store, onClose }: DrawingPadProps): ReactElement {
  const project = useStore();
  const canvas = useRef<HTMLCanvasElement>(null);
  useDragArea(canvas);
  const [drawing, setDrawing] = useState<Drawing | null>(null);
  const [pen, setPen] = useState(FIRST_PEN);

  const begin = useEffectEvent(async () => {
    const bytes = startFrom ? project.state.files.get(startFrom) : undefined;
    const start = bytes ? await loadImage(pictureBlob({ path: startFrom!, bytes })) : null;
    // The first stroke makes a file, and the later ones change it.
    let path: string | undefined;
    const save = async (png: Promise<Blob>): Promise<void> => {
      const bytes = await readFile(await png);
      if (path) return project.write([{ path, bytes }], { merge: `drawing/${path}` });
      const { changes } = await store({ path: name, bytes });
      path = changes.find((change) => sameBytes(change.bytes ?? undefined, bytes))?.path;
    };
    if (canvas.current) setDrawing(new Drawing(canvas.current, start, (png) => save(png).catch(report)));
  });
  useEffect(() => void begin(), []);

  const close = (): void => void Promise.resolve(drawing?.saved()).then(onClose);
  function onKeyDown({ ctrlKey, metaKey, shiftKey, key }: KeyboardEvent): void {
    const by = { z: shiftKey ? 1 : -1, y: 1 }[key.toLowerCase()];
    if ((ctrlKey || metaKey) && by) void drawing?.travel(by);
  }
  const actions = drawing && (
    <>
      <History drawing={drawing} />
      <Button variant="primary" icon={Check} onClick={close}>
        Done
      </Button>
    </>
  );
  return (
    <div onKeyDown={onKeyDown} className="pad-keys">
      <Dialog title="Draw a picture" size="large" className="pad" onClose={close} actions={actions}>
        <Tools pen={pen} onChange={setPen} />
        <div className="pad-table">
          <canvas
            ref={canvas}
            role="application"
            aria-label="Drawing. The arrow keys move the pen, and it draws while you hold the space bar."
            tabIndex={0}
            data-ready={drawing !== null}
            {...useStrokes(drawing, pen)}
          />
          <span className="pad-cursor" />
        </div>
        <Colors pen={pen} onChange={setPen} />
        {face && (
          <div className="pad-card felt">
            <CardFace face={face} alt="The card with your drawing" urgent />
          </div>
        )}
      </Dialog>
    </div>
  );
}

function History({ drawing }: { drawing: Drawing }): ReactElement {
  const { steps, at } = useSelector(drawing, (state) => state);
  return (
    <div className="row pad-history">
      <IconButton
        variant="plain"
        icon={Undo2}
        label="Undo"
        aria-disabled={at === 0}
        onClick={() => void drawing.travel(-1)}
      />
      <IconButton
        variant="plain"
        icon={Redo2}
        label="Redo"
        aria-disabled={at === steps.length - 1}
        onClick={() => void drawing.travel(1)}
      />
      <IconButton variant="danger" icon={Trash2} label="Start again" onClick={() => drawing.clear()} />
    </div>
  );
}

type Handlers = Partial<Record<`onPointer${"Down" | "Move" | "Up" | "Cancel"}`, (event: Touch) => void>> &
  Partial<Record<"onKeyDown" | "onKeyUp", (event: Key) => void>>;
type Touch = PointerEvent<HTMLCanvasElement>;
type Key = KeyboardEvent<HTMLCanvasElement>;

/** How far an arrow key moves the pen, in pixels of the canvas. */
const STEP = 20;
const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -STEP, y: 0 },
  ArrowRight: { x: STEP, y: 0 },
  ArrowUp: { x: 0, y: -STEP },
  ArrowDown: { x: 0, y: STEP },
};

/** Turns fingers, a mouse and the keyboard into strokes. Each finger draws its own. */
function useStrokes(drawing: Drawing | null, pen: Pen): Handlers {
  const [strokes] = useState(() => new Map<number | "keys", Stroke>());
  const cursor = useRef<Point>(null);
  if (!drawing) return {};
  const { canvas } = drawing.context;

  function pointOf({ clientX, clientY }: { clientX: number; clientY: number }): Point {
    const { left, top, width } = canvas.getBoundingClientRect();
    return { x: ((clientX - left) * canvas.width) / width, y: ((clientY - top) * canvas.width) / width };
  }
  function lift(id: number | "keys"): void {
    strokes.get(id)?.end();
    if (strokes.delete(id)) drawing?.commit();
  }
  return {
    onPointerDown(event) {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      strokes.set(event.pointerId, new Stroke(drawing.context, pen, pointOf(event)));
    },
    onPointerMove: (event) => strokes.get(event.pointerId)?.move(pointOf(event)),
    onPointerUp: (event) => lift(event.pointerId),
    onPointerCancel: (event) => lift(event.pointerId),
    onKeyDown(event) {
      const arrow = ARROWS[event.key];
      if (!arrow && event.key !== " ") return;
      event.preventDefault();
      const { x, y } = cursor.current ?? { x: canvas.width / 2, y: canvas.height / 2 };
      const within = (value: number, most: number): number => Math.max(0, Math.min(most - 1, value));
      const to = { x: within(x + (arrow?.x ?? 0), canvas.width), y: within(y + (arrow?.y ?? 0), canvas.height) };
      cursor.current = to;
      const scale = canvas.clientWidth / canvas.width;
      const offset = `${(to.x - canvas.width / 2) * scale}px ${(to.y - canvas.height / 2) * scale}px`;
      canvas.parentElement?.style.setProperty("--cursor", offset);
      if (arrow) strokes.get("keys")?.move(to);
      else if (!strokes.has("keys")) strokes.set("keys", new Stroke(drawing.context, pen, to));
    },
    onKeyUp: (event) => event.key === " " && lift("keys"),
  };
}
