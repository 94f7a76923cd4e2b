/** Shown first while nothing is searched for. */
const FAVOURITES = `broadsword checked-shield hearts flame water-drop oak-leaf lightning-helix snowflake-1 sun moon
  crown two-coins cut-diamond skull-crossed-bones dragon-head wolf-head cat unicorn ghost castle magic-swirl
  potion-ball spell-book fairy-wand pocket-bow battle-axe boots fist hourglass rolling-dices card-draw key padlock
  open-treasure-chest rocket robot-golem paw-print pine-tree trophy-cup round-star`.split(/\s+/);

/** The things whose names have every word of the query. Whole words come first, and then short names. */
export function searchIcons<T extends { name: string }>(icons: readonly T[], query: string): T[] {
  // "Swords" should find "sword" too.
  const words = (query.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).map((word) => word.replace(/(?<=\w\w[^s])s$/, ""));
  function rank({ name }: T): number {
    if (words.length === 0) return FAVOURITES.includes(name) ? FAVOURITES.indexOf(name) : FAVOURITES.length;
    const own = name.split("-");
    const loose = words.filter((word) => !own.includes(word) && !own.includes(`${word}s`));
    return loose.length * 100 + name.length;
  }
  return icons
    .filter(({ name }) => words.every((word) => name.includes(word)))
    .map((icon) => ({ icon, rank: rank(icon) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ icon }) => icon);
}
