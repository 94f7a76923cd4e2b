/** Where the cards of a scene lie on the screen, and which moves are on offer for the card that is chosen. */
import type { Area, TableCard, TableMove, TablePile, TableScene, TableSide } from "../../../generated/types";

/** A legal move, with its place in the list that the core gave. */
export type Offer = TableMove & { index: number };

const MIDDLE: Area[] = ["frontRow", "backRow", "inPlay", "faceDown", "battle"];

/** The piles that lie in the middle of the table. */
export function middleOf(side: TableSide): TablePile[] {
  return MIDDLE.flatMap((area) => side.piles.filter((pile) => pile.area === area));
}

export const placesIn = (pile: TablePile): number => pile.cards.length + pile.hidden + pile.free;

/** The cards that the holder can pick from: a hand, or in a game without hands the deck. */
export function handOf(scene: TableScene): TablePile | undefined {
  return scene.sides.at(-1)?.piles.find((pile) => pile.area === "hand" || pile.area === "deck");
}

export function cardsOf(scene: TableScene): TableCard[] {
  return scene.sides.flatMap((side) => side.piles.flatMap((pile) => pile.cards));
}

export interface Offers {
  /** The card that was tapped, or else the first card in play that can act. */
  chosen: TableCard | undefined;
  /** One button each. Every move is among them for some card that can be tapped. */
  shown: Offer[];
  /** Tapping a card in the hand offers a switch. */
  canSwitch: boolean;
}

export function offersFor(scene: TableScene, moves: TableMove[], tapped: string | null): Offers {
  const all = moves.map((move, index) => ({ ...move, index }));
  const middle = scene.sides.flatMap(middleOf).flatMap((pile) => pile.cards);
  const tappable = [...middle, ...(handOf(scene)?.cards ?? [])];
  const isTappable = (key: string | null): boolean => tappable.some((card) => card.playsAs === key);
  const acts = (card: TableCard): boolean => all.some((move) => move.card === card.playsAs);
  const chosen = tappable.find((card) => card.key === tapped) ?? middle.find(acts);
  const isSwitch = (move: Offer): boolean => move.verb === "switch" && move.targets.some(isTappable);
  const concerns = (move: Offer): boolean => {
    if (!isTappable(move.card)) return true;
    if (!chosen) return false;
    return acts(chosen) && !isSwitch(move) ? move.card === chosen.playsAs : move.targets.includes(chosen.playsAs);
  };
  const canSwitch = all.some((move) => move.card === chosen?.playsAs && isSwitch(move));
  return { chosen, shown: all.filter(concerns), canSwitch };
}

/** In pixels: the height of a side but for its cards, the room between two cards, and the limits of a card's width. */
const PLATE = 76;
const GAP = 10;
const NARROWEST = 44;
const WIDEST = 300;

/** How many players sit abreast so that the cards are largest, and how wide a card then is. */
export function arrange(
  room: { width: number; height: number },
  sides: number,
  places: number,
  aspect: number,
): { abreast: number; card: number } {
  const margin = Math.max(GAP, room.width / 30);
  const tried = Array.from({ length: sides }, (_, at) => {
    const abreast = at + 1;
    const width = ((room.width - margin) / abreast - margin + GAP) / places - GAP;
    const height = room.height / Math.ceil(sides / abreast) - PLATE;
    // Rows of troops face each other across the table.
    const card = abreast > 1 && places > 2 ? 0 : Math.min(WIDEST, width, height * aspect);
    return { abreast, card: Math.floor(card) };
  });
  const best = tried.reduce((best, other) => (other.card > best.card ? other : best));
  return { ...best, card: Math.max(NARROWEST, best.card) };
}
