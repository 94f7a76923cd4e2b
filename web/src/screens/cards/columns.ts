import type { CardView, Edit, Field, KindView } from "../../../generated/types";
import { isReadOnly } from "./TakeCopy";

/** A column of the table: the name, the kind, or a field that some kinds of card have. */
export interface Column {
  id: string;
  label: string;
  /** As a track of a CSS grid. */
  width: string;
  holds: "name" | "kind" | "field";
  /** By the name of each kind of card that has it. */
  fields: Map<string | null, Field>;
}

const WIDTHS: Partial<Record<Field["control"]["type"], string>> = {
  number: "96px",
  flag: "96px",
  color: "130px",
  choice: "150px",
  picture: "170px",
};

export function tableColumns(kinds: readonly KindView[]): Column[] {
  const forAll = (holds: "name" | "kind", label: string, control: Field["control"], width: string): Column => {
    const field = { key: holds, label, help: "", control, optional: false, default: null, advanced: false };
    return { id: holds, label, width, holds, fields: new Map([null, ...names].map((name) => [name, field])) };
  };
  const names = kinds.map((kind) => kind.name);
  const choices = kinds.map(({ name, label }) => ({ value: name, label }));
  const columns = new Map<string, Column>();
  for (const kind of kinds) {
    for (const field of kind.fields) {
      const { key, label, control } = field;
      const width = WIDTHS[control.type] ?? (control.type === "text" && control.long ? "minmax(260px, 2fr)" : "170px");
      if (!columns.has(key)) columns.set(key, { id: `.${key}`, label, width, holds: "field", fields: new Map() });
      columns.get(key)?.fields.set(kind.name, field);
    }
  }
  // What only some kinds have is what tells cards apart, so it comes first.
  const rank = ({ fields }: Column): number => {
    const [field] = fields.values();
    return field?.advanced ? 2 : field?.optional && fields.size === kinds.length ? 1 : 0;
  };
  return [
    forAll("name", "Name", { type: "text", long: false }, "minmax(190px, 1fr)"),
    ...(kinds.length > 1 ? [forAll("kind", "Kind", { type: "choice", choices, open: false }, "166px")] : []),
    ...[...columns.values()].sort((a, b) => rank(a) - rank(b)),
  ];
}

export function cellValue(card: CardView, { holds, fields }: Column): string {
  if (holds !== "field") return card[holds] ?? "";
  const field = fields.get(card.kind);
  return (field && card.values[field.key]) ?? "";
}

/** The edit that puts a value in a cell, or null if this card has no such cell to change. */
export function cellEdit(card: CardView, { holds, fields }: Column, value: string): Edit | null {
  const [target, field] = [card.id, fields.get(card.kind)];
  if (!field || isReadOnly(card)) return null;
  if (holds === "field") return { op: "set", target, key: field.key, value: value || null };
  if (!value.trim()) return null;
  return holds === "name" ? { op: "rename", target, name: value.trim() } : { op: "setKind", target, kind: value };
}
