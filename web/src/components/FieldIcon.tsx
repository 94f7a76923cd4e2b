import { Coins, Gauge, Heart, type LucideIcon, Shield, Star, Swords } from "lucide-react";
import type { ReactElement } from "react";

const ICONS: [names: RegExp, icon: LucideIcon, fill: string][] = [
  [/^(hearts?|health|hp|life)$/, Heart, "#ff5470"],
  [/^(attack|power|strength)$/, Swords, "#ffb534"],
  [/^(defense|armou?r)$/, Shield, "#5c9df5"],
  [/^(cost|price|gold)$/, Coins, "#ffd964"],
  [/^(value|tier|points)$/, Star, "#ffd964"],
  [/^(level|speed)$/, Gauge, "none"],
];

/** A small picture for a number with a well-known name, for those who don't read much yet. */
export function FieldIcon({ name }: { name: string }): ReactElement | null {
  const found = ICONS.find(([names]) => names.test(name));
  if (!found) return null;
  const [, Icon, fill] = found;
  return <Icon size={18} fill={fill} aria-hidden />;
}
