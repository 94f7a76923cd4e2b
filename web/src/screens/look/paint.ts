/** A paint as the core shows it: "#ffc933", or "gradient(#00000000, #000000)". */
export interface Paint {
  sort: "plain" | "gradient" | "glow";
  /** Each is "#rrggbb" or "#rrggbbaa". A plain paint has one, or none. */
  colors: string[];
}

export function readPaint(value: string): Paint {
  const [, sort, colors = ""] = /^(gradient|glow)\((.*)\)$/.exec(value) ?? [];
  return sort
    ? { sort: sort as Paint["sort"], colors: colors.split(", ") }
    : { sort: "plain", colors: value ? [value] : [] };
}

export function writePaint({ sort, colors }: Paint): string {
  return sort === "plain" ? (colors[0] ?? "") : `${sort}(${colors.join(", ")})`;
}

/** The same paint as another sort. A gradient made from one colour runs from a light shade of it. */
export function asSort({ colors }: Paint, sort: Paint["sort"]): Paint {
  const main = solid(colors.at(-1) ?? "#ff8a3d");
  if (sort === "plain") return { sort, colors: [main] };
  return { sort, colors: colors.length > 1 ? colors : [contrasting(main), main] };
}

function contrasting(color: string): string {
  const levels = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
  const isPale = Math.min(...levels) > 200;
  return `#${levels.map((level) => hex(isPale ? level * 0.7 : level + (255 - level) * 0.65)).join("")}`;
}

const hex = (level: number): string => Math.round(level).toString(16).padStart(2, "0");

export const solid = (color: string): string => color.slice(0, 7);

/** How see-through a colour is, from 0 to 100. */
export function clearness(color: string): number {
  return Math.round(100 - parseInt(color.slice(7) || "ff", 16) / 2.55);
}

export function withClearness(color: string, percent: number): string {
  return solid(color) + (percent > 0 ? hex(255 - percent * 2.55) : "");
}
