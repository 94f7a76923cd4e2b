/** Joins the class names that are given: `classes("tile", chosen && "chosen")`. */
export function classes(...names: (string | false | null | undefined)[]): string {
  return names.filter(Boolean).join(" ");
}
