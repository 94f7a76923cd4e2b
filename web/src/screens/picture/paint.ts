/** What the drawing pad's tools do to its canvas. */

export interface Point {
  x: number;
  y: number;
}

export interface Pen {
  tool: "brush" | "rainbow" | "spray" | "eraser" | "fill" | "sticker";
  color: string;
  /** In pixels of the canvas. */
  width: number;
  sticker: Sticker;
  /** Draws everything a second time, flipped from left to right. */
  mirror: boolean;
}

type Context = CanvasRenderingContext2D;

export const PAPER = "#ffffff";
export const INK = "#2b2135";

/** A sticker is some shapes in a box of 100 by 100. A shape with no colour of its own takes the pen's. */
export interface Sticker {
  label: string;
  shapes: { path: string; fill?: string }[];
}

const circle = (x: number, y: number, r: number): string => `M${x - r} ${y}a${r} ${r} 0 1 0 0-.01z`;

export const STICKERS: Sticker[] = [
  {
    label: "Eye",
    shapes: [
      { path: circle(50, 50, 36), fill: PAPER },
      { path: circle(56, 56, 16), fill: INK },
      { path: circle(51, 50, 8), fill: PAPER },
    ],
  },
  {
    label: "Smile",
    shapes: [
      { path: "M8 32q42 12 84 0c0 62-84 62-84 0z", fill: "#8f1229" },
      { path: "M29 72q21-22 42 0q-21 13-42 0z", fill: "#ff86b3" },
    ],
  },
  {
    label: "Fangs",
    shapes: [
      { path: "M6 30q44 10 88 0c0 60-88 60-88 0z", fill: "#8f1229" },
      { path: "M18 32l11 28l11-25zM82 32l-11 28l-11-25z", fill: PAPER },
    ],
  },
  { label: "Star", shapes: [{ path: "M50 8l13 28l30 4l-22 21l6 30l-27-15l-27 15l6-30l-22-21l30-4z" }] },
  { label: "Heart", shapes: [{ path: "M50 88C-22 42 22-8 50 30C78-8 122 42 50 88z" }] },
  { label: "Lightning", shapes: [{ path: "M60 5L20 56h26l-8 39l42-53H54z" }] },
  { label: "Crown", shapes: [{ path: "M16 80L8 28l24 20l18-30l18 30l24-20l-8 52z" }] },
  { label: "Flame", shapes: [{ path: "M52 6c2 24 30 30 30 58c0 40-64 40-64 0q0-14 12-26q0 12 8 16q-4-30 14-48z" }] },
];

export const STICKER_OUTLINE = 5;

/** One touch of a finger, from where it comes down until it lifts. */
export class Stroke {
  private last: Point;
  /** Where the line has been drawn to. It runs through the middles between points, which rounds its corners. */
  private drawn: Point;
  private hue = Math.random() * 360;

  constructor(
    private readonly context: Context,
    private readonly pen: Pen,
    start: Point,
  ) {
    this.last = this.drawn = start;
    if (pen.tool === "fill") {
      fill(context, start, pen.color);
      if (pen.mirror) fill(context, { ...start, x: context.canvas.width - start.x }, pen.color);
    } else if (pen.tool === "sticker") this.mirrored(() => stick(context, pen, start));
    else this.move({ ...start, x: start.x + 0.01 });
  }

  move(to: Point): void {
    const { context, pen, last, drawn } = this;
    if (pen.tool === "fill" || pen.tool === "sticker") return;
    const middle = { x: (last.x + to.x) / 2, y: (last.y + to.y) / 2 };
    const length = Math.hypot(to.x - last.x, to.y - last.y);
    this.hue += length / 3;
    const color = pen.tool === "eraser" ? PAPER : pen.tool === "rainbow" ? `hsl(${this.hue} 90% 58%)` : pen.color;
    this.mirrored(() => {
      context.fillStyle = context.strokeStyle = color;
      context.lineCap = context.lineJoin = "round";
      context.lineWidth = pen.width * (pen.tool === "eraser" ? 2 : 1);
      if (pen.tool === "spray") return spray(context, last, to, 14 + pen.width * 1.2);
      context.beginPath();
      context.moveTo(drawn.x, drawn.y);
      context.quadraticCurveTo(last.x, last.y, middle.x, middle.y);
      context.stroke();
    });
    [this.last, this.drawn] = [to, middle];
  }

  end(): void {
    this.move(this.last);
  }

  private mirrored(draw: () => void): void {
    for (const flipped of this.pen.mirror ? [false, true] : [false]) {
      this.context.save();
      if (flipped) this.context.setTransform(-1, 0, 0, 1, this.context.canvas.width, 0);
      draw();
      this.context.restore();
    }
  }
}

function spray(context: Context, from: Point, to: Point, radius: number): void {
  const dots = (radius * (8 + Math.hypot(to.x - from.x, to.y - from.y))) / 24;
  for (let dot = 0; dot < dots; dot++) {
    const [along, angle, reach] = [Math.random(), Math.random() * 2 * Math.PI, Math.sqrt(Math.random()) * radius];
    const x = from.x + (to.x - from.x) * along + Math.cos(angle) * reach;
    const y = from.y + (to.y - from.y) * along + Math.sin(angle) * reach;
    context.beginPath();
    context.arc(x, y, 1.5 + Math.random() * 2, 0, 2 * Math.PI);
    context.fill();
  }
}

function stick(context: Context, { sticker, color, width }: Pen, { x, y }: Point): void {
  const scale = 0.7 + width / 28;
  context.transform(scale, 0, 0, scale, x - 50 * scale, y - 50 * scale);
  context.strokeStyle = INK;
  context.lineWidth = STICKER_OUTLINE;
  context.lineJoin = "round";
  for (const shape of sticker.shapes) {
    const path = new Path2D(shape.path);
    context.fillStyle = shape.fill ?? color;
    context.fill(path);
    context.stroke(path);
  }
}

/** How far the sum of red, green and blue may differ within one area. */
const TOLERANCE = 90;

/** Colours the area around a point. */
function fill(context: Context, start: Point, color: string): void {
  const { width, height } = context.canvas;
  const [x, y] = [Math.floor(start.x), Math.floor(start.y)];
  if (x < 0 || y < 0 || x >= width || y >= height) return;
  const image = context.getImageData(0, 0, width, height);
  const old = image.data.slice();
  const differ = (one: number, other: number): number =>
    Math.abs(old[4 * one]! - old[4 * other]!) +
    Math.abs(old[4 * one + 1]! - old[4 * other + 1]!) +
    Math.abs(old[4 * one + 2]! - old[4 * other + 2]!);
  const paint = Uint8Array.from([1, 3, 5], (at) => parseInt(color.slice(at, at + 2), 16));
  const first = y * width + x;
  const seen = new Uint8Array(width * height);
  const waiting: number[] = [];

  function reach(pixel: number, beyond: number): void {
    if (seen[pixel] !== 0) return;
    seen[pixel] = 1;
    const inside = differ(pixel, first) <= TOLERANCE;
    // The soft edge of a line is coloured too, but not the line itself, which would wear away with each fill.
    if (inside || differ(pixel, beyond) > TOLERANCE / 3) image.data.set(paint, 4 * pixel);
    if (inside) waiting.push(pixel);
  }
  reach(first, first);
  for (let pixel; (pixel = waiting.pop()) !== undefined;) {
    reach(pixel - width, pixel - 2 * width);
    reach(pixel + width, pixel + 2 * width);
    if (pixel % width > 0) reach(pixel - 1, pixel - 2);
    if (pixel % width < width - 1) reach(pixel + 1, pixel + 2);
  }
  context.putImageData(image, 0, 0);
}
