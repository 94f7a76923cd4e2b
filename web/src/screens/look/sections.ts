/** Sorts an element's fields into what is always in sight, and what is folded away under a title. */
import type { Field } from "../../../generated/types";

export interface Section {
  title: string;
  fields: Field[];
}

const BOX = ["fill", "angle", "stroke", "stroke-width", "dash", "radius"];
const BORDER = BOX.slice(2, -1);

/** For each sort of element, the titles and their keys. Any other key is in sight, or under "More" if it is advanced. */
const SECTIONS: Partial<Record<string, Record<string, string[]>>> = {
  text: {
    "Outline and shadow": ["outline", "outline-width", "shadow", "shadow-offset"],
    "Fitting the words": [
      "max-font-size",
      "fit",
      "lines",
      "wrap-below",
      "line-height",
      "letter-spacing",
      "hyphenate",
      "smart-quotes",
      "keywords",
      "avoid",
    ],
    "Box behind the words": BOX,
  },
  image: { "Frame and background": BOX },
  rect: { Border: BORDER },
  ellipse: { Border: BORDER },
  group: { Border: BORDER },
  row: { Border: BORDER },
  column: { Border: BORDER },
};

export function sectionsOf(type: string, fields: readonly Field[]): { usual: Field[]; folded: Section[] } {
  const paint = ["color", "fill"].find((key) => fields.some((field) => field.key === key));
  // A gradient's angle belongs beside the paint that it turns.
  const isMainAngle = (key: string): boolean => key === "angle" && paint === "color";
  const titled = Object.entries(SECTIONS[type] ?? {}).map(([title, keys]) => ({
    title,
    fields: keys.flatMap((key) => fields.filter((field) => field.key === key && !isMainAngle(key))),
  }));
  const rest = fields.filter((field) => !titled.some((section) => section.fields.includes(field)));
  // What it shows, then its main colour, since those are what most people come to change.
  const rank = ({ key }: Field): number => ["angle", paint, "value"].indexOf(key);
  return {
    usual: rest.filter((field) => !field.advanced).sort((a, b) => rank(b) - rank(a)),
    folded: [...titled, { title: "More", fields: rest.filter((field) => field.advanced) }].filter(
      (section) => section.fields.length > 0,
    ),
  };
}
