import {
  Check,
  Expand,
  type LucideIcon,
  MoveDiagonal2,
  RotateCcwSquare,
  RotateCw,
  RotateCwSquare,
  Shrink,
  Undo2,
  ZoomIn,
  ZoomOut,
} from "lucide-react";
import { type ReactElement, useId, useRef, useState } from "react";
import type { CardView, Framing, Picture } from "../../../generated/types";
import { CardFace } from "../../components/CardFace";
import { useActions, useCall, useFace } from "../../project";
import { useSelector, useStore } from "../../project/context";
import { Button, classes, Dialog, IconButton, Notice, Spinner, useDragArea } from "../../ui";
import { type Change, changed, middle, place, type Point, quarters, setAll, tilt, valuesOf } from "./framing";
import { type Grip, useGestures } from "./useGestures";
import "./adjust.css";

const ZOOM_STEP = 1.2;

/** Chooses the part of a card's picture that shows. Each gesture is one step for undo. */
export function AdjustDialog({ card, onClose }: { card: CardView; onClose: () => void }): ReactElement {
  const { edit, undo } = useActions();
  const store = useStore();
  const [filesBefore] = useState(store.state.files);
  const hasChanged = useSelector(store, ({ files, canUndo }) => canUndo && files !== filesBefore);
  const { data: picture, error, loading } = useCall("picture", { card: card.id });
  // What a gesture has made, until the core's answer shows it too.
  const [draft, setDraft] = useState<{ framing: Framing; saved?: boolean } | null>(null);
  if (draft?.saved && !loading) setDraft(null);
  const framing = draft?.framing ?? picture?.framing;

  function keep(framing: Framing): void {
    setDraft({ framing });
    // A fit that came from the print's options would no longer hold once the card has a choice of its own.
    const keepsFit = picture?.source === "file" && picture.fit === "contain";
    void edit(setAll(card.id, { ...valuesOf(framing), ...(keepsFit && { "art-fit": "contain" }) })).then(() =>
      setDraft((now) => (now?.framing === framing ? { framing, saved: true } : now)),
    );
  }
  const step = (icon: LucideIcon, label: string, change: Change): ReactElement => (
    <IconButton
      variant="plain"
      icon={icon}
      label={label}
      onClick={() => picture && framing && keep(changed(picture, framing, change))}
    />
  );
  const fit = (fit: string) => () =>
    void edit(setAll(card.id, { "art-fit": fit, "art-zoom": null, "art-focus": null }));

  const actions = (
    <>
      <IconButton
        variant="plain"
        className="adjust-undo"
        icon={Undo2}
        label="Undo"
        aria-disabled={!hasChanged}
        onClick={() => hasChanged && undo()}
      />
      <Button variant="primary" icon={Check} onClick={onClose}>
        Done
      </Button>
    </>
  );
  return (
    <Dialog title="Adjust the picture" size="large" className="adjust" onClose={onClose} actions={actions}>
      <div className="adjust-table felt">
        {error ? (
          <Notice>{error}</Notice>
        ) : picture && framing ? (
          <Stage picture={picture} framing={framing} show={(framing) => setDraft({ framing })} keep={keep} />
        ) : (
          <Spinner label="Reading the picture" />
        )}
      </div>
      <div className="adjust-card">
        <CardFace face={card.front} alt={`The front of ${card.name}`} urgent />
      </div>
      {framing && (
        <div className="adjust-tools">
          <div className="row">
            {step(ZoomOut, "Zoom out", { scale: 1 / ZOOM_STEP })}
            <output aria-label="Zoom">{Math.round(framing.zoom * 100)}%</output>
            {step(ZoomIn, "Zoom in", { scale: ZOOM_STEP })}
          </div>
          <div className="row">
            {step(RotateCcwSquare, "Turn left", { turn: -90 })}
            <output aria-label="Turn">{valuesOf(framing)["art-turn"] ?? 0}°</output>
            {step(RotateCwSquare, "Turn right", { turn: 90 })}
          </div>
          <Button icon={Shrink} onClick={fit("contain")}>
            Show it all
          </Button>
          <Button icon={Expand} onClick={fit("cover")}>
            Fill the frame
          </Button>
        </div>
      )}
    </Dialog>
  );
}

interface StageProps {
  picture: Picture;
  framing: Framing;
  show: (framing: Framing) => void;
  keep: (framing: Framing) => void;
}

/** The frame, with the picture in it and what is cut off around it. Lengths are the card's millimetres. */
function Stage({ picture, framing, show, keep }: StageProps): ReactElement {
  const { url } = useFace(picture.face, { urgent: true });
  const gestures = useGestures(picture, framing, show, keep);
  const stage = useRef<SVGSVGElement>(null);
  useDragArea(stage);
  const clip = useId();
  const { frame, room } = picture;
  const margin = Math.max(frame.width, frame.height) * 0.16;

  const placed = place(picture, framing);
  const [center, own] = [middle(room), middle(placed)];
  const turns = quarters(framing.turn);
  const [width, height] = turns % 2 === 0 ? [placed.width, placed.height] : [placed.height, placed.width];
  const transform = `translate(${center.x} ${center.y}) rotate(${tilt(framing.turn)}) translate(${own.x} ${own.y}) rotate(${90 * turns})`;
  const image = url && (
    <image href={url} x={-width / 2} y={-height / 2} {...{ width, height, transform }} preserveAspectRatio="none" />
  );
  const handle = (grip: Grip, Icon: LucideIcon, { x, y }: Point): ReactElement => (
    <g data-grip={grip} transform={`translate(${x} ${y}) scale(${margin / 46})`}>
      <circle r={38} fill="transparent" />
      <circle r={21} className="adjust-handle" />
      <Icon x={-12} y={-12} size={24} />
    </g>
  );
  return (
    <>
      <svg
        ref={stage}
        className={classes("adjust-stage", picture.source)}
        viewBox={[frame.x - margin, frame.y - margin, frame.width + 2 * margin, frame.height + 2 * margin].join(" ")}
        role="application"
        aria-label="Picture. The arrow keys move it, plus and minus zoom, and comma and full stop turn it."
        tabIndex={0}
        data-ready={url !== null}
        {...gestures}
      >
        <clipPath id={clip}>
          <rect {...frame} rx={1.2} />
        </clipPath>
        <g opacity={0.3}>{image}</g>
        <rect {...frame} rx={1.2} className="adjust-ground" />
        <g clipPath={`url(#${clip})`}>{image}</g>
        <rect {...frame} rx={1.2} className="adjust-frame" />
        {handle("turn", RotateCw, { x: frame.x + frame.width, y: frame.y })}
        {handle("zoom", MoveDiagonal2, { x: frame.x + frame.width, y: frame.y + frame.height })}
      </svg>
      <p className="adjust-hint">Drag to move it. Pull a handle to zoom or turn.</p>
    </>
  );
}
