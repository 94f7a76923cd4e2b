import type { EffectForm, EffectPart } from "../../../generated/types";

export interface Suggestion {
  /** The next words. */
  label: string;
  /** The whole line with them. */
  line: string;
}

/** The words that can come next in a half-typed effect, by the sentences of the menus. */
export function suggest(forms: readonly EffectForm[], typed: string): Suggestion[] {
  const found = new Map<string, Suggestion>();
  function walk([part, ...later]: readonly EffectPart[], at: number): void {
    if (!part || (part.type === "slot" && part.field.optional)) return;
    const start = at + (/^\s*/.exec(typed.slice(at))?.[0].length ?? 0);
    const rest = typed.slice(start).toLowerCase();
    const { words, number } = optionsOf(part);
    const digits = number && /^\d+/.exec(rest)?.[0];
    if (digits) walk(later, start + digits.length);
    for (const label of number ? ["1", "2", "3", ...words] : words) {
      // A final s is optional, and so is a small word such as "an" before a target.
      const whole = new RegExp(`^((an?|the|all) )?${escape(label).replace(/s\b/g, "s?")}(?![a-z])`).exec(rest);
      if (whole) walk(later, start + whole[0].length);
      else if (label.startsWith(rest)) found.set(label, { label, line: join(typed.slice(0, start), label) });
    }
  }
  for (const form of forms) walk(form.parts, 0);
  return [...found.values()];
}

function optionsOf(part: EffectPart): { words: string[]; number: boolean } {
  if (part.type === "words") return { words: [part.text.trim().toLowerCase()], number: false };
  const { control, default: usual } = part.field;
  if (control.type === "number") return { words: [], number: true };
  if (control.type !== "choice") return { words: usual ? [usual] : [], number: false };
  const words = control.choices.map((choice) => choice.value);
  // The example's word comes first.
  return { words: words.toSorted((a, b) => Number(b === usual) - Number(a === usual)), number: control.open };
}

function escape(text: string): string {
  return text.replace(/[^\w ]/g, "\\$&");
}

function join(before: string, words: string): string {
  const tight = /(^|[+-])$/.test(before.trim()) || words.startsWith("'");
  return `${before.trim()}${tight ? "" : " "}${words}${/[+-]$/.test(words) ? "" : " "}`;
}
