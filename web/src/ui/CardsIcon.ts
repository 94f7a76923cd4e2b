import { createLucideIcon } from "lucide-react";

/** Two playing cards, in the style of the other icons. */
export const CardsIcon = createLucideIcon("cards", [
  ["rect", { key: "front", x: "9", y: "3", width: "12", height: "17", rx: "2" }],
  ["path", { key: "behind", d: "M5.5 6.5 3.9 7a2 2 0 0 0-1.4 2.5l2.8 10.3A2 2 0 0 0 7.7 21.2" }],
  ["path", { key: "suit", d: "m15 8.5 2.2 3-2.2 3-2.2-3z" }],
]);
