import { Brush, Eraser, FlipVertical2, PaintBucket, Pipette, Rainbow, SprayCan, Sticker } from "lucide-react";
import type { ComponentProps, ReactElement } from "react";
import { INK, PAPER, type Pen, STICKER_OUTLINE, STICKERS } from "./paint";

const TOOLS = [
  ["brush", "Brush", Brush],
  ["fill", "Fill", PaintBucket],
  ["rainbow", "Rainbow", Rainbow],
  ["spray", "Spray", SprayCan],
  ["sticker", "Stickers", Sticker],
  ["eraser", "Eraser", Eraser],
] as const;

const WIDTHS = { Thin: 8, Medium: 18, Thick: 40, Huge: 80 };

const COLORS = {
  Black: INK,
  Grey: "#9a94a6",
  White: PAPER,
  Brown: "#8a5a36",
  Peach: "#f6c59b",
  Red: "#e42a45",
  Orange: "#ff8a3d",
  Yellow: "#ffd23f",
  Lime: "#a5dc4b",
  Green: "#1f9d55",
  Sky: "#8fd8ff",
  Blue: "#2f6fe0",
  Purple: "#8257e0",
  Pink: "#ff86b3",
};

export const FIRST_PEN: Pen = { tool: "brush", color: INK, width: WIDTHS.Medium, sticker: STICKERS[0]!, mirror: false };

interface PenProps {
  pen: Pen;
  onChange: (pen: Pen) => void;
}

export function Tools({ pen, onChange }: PenProps): ReactElement {
  return (
    <div className="pad-tools" role="group" aria-label="Tools">
      {TOOLS.map(([tool, label, Icon]) => (
        <Pick key={tool} name="tool" checked={pen.tool === tool} onChange={() => onChange({ ...pen, tool })}>
          <Icon size={26} aria-hidden />
          {label}
        </Pick>
      ))}
      <Pick type="checkbox" checked={pen.mirror} onChange={() => onChange({ ...pen, mirror: !pen.mirror })}>
        <FlipVertical2 size={26} aria-hidden />
        Mirror
      </Pick>
    </div>
  );
}

/** The colours and widths and, for that tool, the stickers. */
export function Colors({ pen, onChange }: PenProps): ReactElement {
  // Whoever picks a colour wants to paint with it.
  const tool = pen.tool === "eraser" || pen.tool === "rainbow" ? "brush" : pen.tool;
  const other = !Object.values(COLORS).includes(pen.color);
  return (
    <div className="pad-palette" style={{ "--pen": pen.color }}>
      <div className="pad-colors" role="group" aria-label="Colour">
        {Object.entries(COLORS).map(([label, color]) => (
          <Pick
            key={label}
            name="color"
            aria-label={label}
            checked={pen.color === color}
            readOnly
            onClick={() => onChange({ ...pen, tool, color })}
          >
            <span style={{ background: color }} />
          </Pick>
        ))}
        <Pick
          type="color"
          aria-label="Another colour"
          value={pen.color}
          onChange={({ target }) => onChange({ ...pen, tool, color: target.value })}
        >
          <span className={other ? "other" : "any"}>
            <Pipette size={16} aria-hidden />
          </span>
        </Pick>
      </div>
      <div className="pad-widths" role="group" aria-label="Size">
        {Object.entries(WIDTHS).map(([label, width]) => (
          <Pick
            key={label}
            name="width"
            aria-label={label}
            checked={pen.width === width}
            onChange={() => onChange({ ...pen, width })}
          >
            <span style={{ width: 3.2 * Math.sqrt(width) }} />
          </Pick>
        ))}
      </div>
      <div className="pad-stickers" role="group" aria-label="Sticker">
        {STICKERS.map((sticker) => (
          <Pick
            key={sticker.label}
            name="sticker"
            aria-label={sticker.label}
            checked={pen.tool === "sticker" && pen.sticker === sticker}
            onChange={() =>
              onChange({ ...pen, tool: "sticker", sticker, color: pen.color === INK ? COLORS.Yellow : pen.color })
            }
          >
            <svg viewBox="0 0 100 100" stroke={INK} strokeWidth={STICKER_OUTLINE} strokeLinejoin="round" aria-hidden>
              {sticker.shapes.map(({ path, fill }) => (
                <path key={path} d={path} fill={fill ?? (pen.color === INK ? COLORS.Yellow : pen.color)} />
              ))}
            </svg>
          </Pick>
        ))}
      </div>
    </div>
  );
}

/** A native input that looks like its children. */
function Pick({ children, ...input }: ComponentProps<"input">): ReactElement {
  return (
    <label className="pad-pick" title={input["aria-label"]}>
      <input type="radio" {...input} />
      {children}
    </label>
  );
}
