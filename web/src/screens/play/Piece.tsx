import { Heart, type LucideIcon, Shield, Star, Swords } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { Measure, SeenStat, TableCard } from "../../../generated/types";
import { CardSlot } from "../../components";
import { useView } from "../../project";
import { CardsIcon, classes } from "../../ui";

const ICONS: Partial<Record<Measure, LucideIcon>> = { hearts: Heart, attack: Swords, defense: Shield, value: Star };

/** A card as it is printed. One that a power has made up gets a plain face with its name. */
export function Face({ card }: { card: TableCard }): ReactElement {
  const design = useView((view) => view.cards.find(({ id }) => id === card.design));
  return design ? (
    <CardSlot face={design.front} format={design.format} />
  ) : (
    <span className="blank" aria-hidden>
      {card.name}
    </span>
  );
}

/** A card face down: with the back of this design, or else with the app's own. */
export function Back({ design }: { design: string | null }): ReactElement {
  const card = useView((view) => view.cards.find(({ id }) => id === design));
  if (card?.back) return <CardSlot face={card.back} format={card.format} />;
  return (
    <span className="blank back">
      <CardsIcon aria-hidden />
    </span>
  );
}

/** A number that rises from its place and fades, each time that `value` changes. */
export function Change({ value }: { value: number }): ReactElement | null {
  const [last, setLast] = useState({ value, by: 0, changes: 0 });
  if (last.value !== value) setLast({ value, by: Number((value - last.value).toFixed(2)), changes: last.changes + 1 });
  if (last.by === 0) return null;
  return (
    <span key={last.changes} className={classes("change", last.by < 0 ? "loss" : "gain")} aria-hidden>
      {last.by < 0 ? `−${-last.by}` : `+${last.by}`}
    </span>
  );
}

export function Stat({ stat: { measure, now, full } }: { stat: SeenStat }): ReactElement {
  const Icon = ICONS[measure];
  return (
    <span className={classes("stat", `stat-${measure}`, now < full && "lower", now > full && "higher")}>
      {Icon && <Icon aria-hidden />}
      {now}
      {measure === "hearts" && now !== full && <small>/{full}</small>}
      <Change value={now} />
    </span>
  );
}

/** "Toast Golem, 4 of 7 hearts, attack 4, defense 3, shield 2". */
function spoken({ name, stats, notes }: TableCard): string {
  const say = ({ measure, now, full }: SeenStat): string =>
    measure === "hearts" ? `${now} of ${full} hearts` : `${measure} ${now}`;
  return [name, ...stats.map(say), ...notes].join(", ");
}

/** A card with its present numbers and all that is on it. With `quiet`, only the numbers that differ from its print. */
export function Piece({ card, quiet = false }: { card: TableCard; quiet?: boolean }): ReactElement {
  const stats = card.stats.filter(({ now, full }) => !quiet || now !== full || card.design === null);
  return (
    <span className="piece">
      <span className="visually-hidden">{spoken(card)}</span>
      <Face card={card} />
      <span className="piece-notes" aria-hidden>
        {card.notes.map((note, at) => (
          <span key={at}>{note}</span>
        ))}
      </span>
      <span className="piece-stats" aria-hidden>
        {stats.map((stat) => (
          <Stat key={stat.measure} stat={stat} />
        ))}
      </span>
    </span>
  );
}
