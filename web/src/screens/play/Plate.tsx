import { Bot, Crown, Skull, Smile } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { Playthrough, SeenStat, TablePile, TableSide } from "../../../generated/types";
import { CardsIcon, Dialog, classes, count } from "../../ui";
import { Change, Piece, Stat } from "./Piece";

/** A player's round badge, in the colour of the seat. */
export function Avatar({ seat, isBot }: { seat: number; isBot: boolean }): ReactElement {
  return <span className={`avatar seat-${seat}`}>{isBot ? <Bot aria-hidden /> : <Smile aria-hidden />}</span>;
}

interface PlateProps {
  game: Playthrough;
  side: TableSide;
  isOwn: boolean;
  hasTurn: boolean;
}

/** A player's name and numbers, and the cards of theirs that are not in the middle. */
export function Plate({ game, side, isOwn, hasTurn }: PlateProps): ReactElement {
  const [looking, setLooking] = useState(false);
  const name = game.names[side.player] ?? "";
  const pile = (area: string): TablePile | undefined => side.piles.find((pile) => pile.area === area);
  const [hand, deck, defeated] = [pile("hand"), pile("deck"), pile("defeated")];
  const left = side.stats.find(({ measure }) => measure === "cards");
  return (
    <div className={classes("plate", hasTurn && "has-turn")}>
      <Avatar seat={side.player} isBot={side.player >= game.people} />
      <div className="plate-body">
        <div className="plate-line">
          <h2 className="ellipsis">{name}</h2>
          {side.stats.map((stat) => stat.measure === "wins" && <Wins key="wins" stat={stat} />)}
          {hand && !isOwn && (
            <span className="plate-count" role="img" aria-label={`${count(hand.hidden, "card")} in hand`}>
              <CardsIcon aria-hidden />
              {hand.hidden}
            </span>
          )}
        </div>
        <div className="plate-line">
          {side.stats.map((stat) => (
            <Standing key={stat.measure} stat={stat} />
          ))}
          {left && !defeated && <span className="plate-count to-draw">{left.now} to draw</span>}
          {left && defeated && (
            <button type="button" className="plate-count" onClick={() => setLooking(true)}>
              <span className="visually-hidden">Cards of {name}, left: </span>
              <CardsIcon aria-hidden />
              {left.now}
              <span className="visually-hidden">, defeated: </span>
              <Skull aria-hidden />
              {defeated.cards.length}
            </button>
          )}
        </div>
      </div>
      {looking && (
        <Dialog title={`The cards of ${name}`} size="large" onClose={() => setLooking(false)}>
          <div className="stack">
            <Spread title="In the deck" pile={deck} />
            <Spread title="Defeated" pile={defeated} />
          </div>
        </Dialog>
      )}
    </div>
  );
}

function Wins({ stat: { now, full } }: { stat: SeenStat }): ReactElement {
  return (
    <span className="wins" role="img" aria-label={`${now} of ${count(full, "win")}`}>
      {full > 5 ? (
        <>
          <Crown className="won" aria-hidden /> {now}/{full}
        </>
      ) : (
        Array.from({ length: full }, (_, at) => <Crown key={at} className={classes(at < now && "won")} aria-hidden />)
      )}
    </span>
  );
}

function Standing({ stat }: { stat: SeenStat }): ReactElement | null {
  const { measure, now, full } = stat;
  if (measure === "wins" || measure === "cards") return null;
  if (measure === "hp") {
    return (
      <span className="life" role="img" aria-label={`${now}% HP`}>
        <span className={classes("life-bar", now <= full / 4 && "low")} style={{ "--share": now / full }} />
        <b>{now}%</b>
        <Change value={now} />
      </span>
    );
  }
  return (
    <span className="standing" role="img" aria-label={`${measure} ${now}`}>
      {measure === "score" ? <b>Score {now}</b> : <Stat stat={stat} />}
    </span>
  );
}

function Spread({ title, pile }: { title: string; pile: TablePile | undefined }): ReactElement {
  const { cards = [], hidden = 0 } = pile ?? {};
  return (
    <section className="stack tight">
      <h3>{title}</h3>
      <ul className="spread">
        {cards.map((card) => (
          <li key={card.key}>
            <Piece card={card} quiet />
          </li>
        ))}
      </ul>
      {hidden > 0 && <p className="muted">{count(hidden, "card")} that nobody has seen yet.</p>}
      {hidden + cards.length === 0 && <p className="muted">None.</p>}
    </section>
  );
}
