import { Divide, Hash, Image, List, type LucideIcon, Palette, Percent, Puzzle, ToggleLeft, Type } from "lucide-react";
import type { FieldType } from "../../../generated/types";

export const FIELD_TYPES: Record<FieldType, { label: string; example: string; icon: LucideIcon }> = {
  wholeNumber: { label: "Number", example: "1, 2, 3", icon: Hash },
  text: { label: "Words", example: "Draw a card", icon: Type },
  choice: { label: "One of a list", example: "Fire, water, air", icon: List },
  flag: { label: "Yes or no", example: "Can it fly?", icon: ToggleLeft },
  picture: { label: "Picture", example: "A badge or a map", icon: Image },
  color: { label: "Colour", example: "Red, blue", icon: Palette },
  percent: { label: "Percent", example: "50%", icon: Percent },
  number: { label: "Decimal", example: "2.5", icon: Divide },
  other: { label: "Special", example: "Stays as it is", icon: Puzzle },
};

export function isNumeric(type: FieldType): boolean {
  return type === "wholeNumber" || type === "number" || type === "percent";
}
