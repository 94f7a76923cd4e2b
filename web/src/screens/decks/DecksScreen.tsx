import { ChartColumn, ChevronRight, Gavel, Layers, Plus } from "lucide-react";
import type { ReactElement } from "react";
import type { DeckView } from "../../../generated/types";
import { CardSlot, Section } from "../../components";
import { href, navigate, useActions, useRoute, useView } from "../../project";
import { Button, EmptyState, count } from "../../ui";
import { StatsScreen, statsRoute } from "../stats/StatsScreen";
import { DeckBuilder } from "./DeckBuilder";
import { Verdict } from "./DeckStatus";
import { HouseRules } from "./HouseRules";
import { Matches } from "./Matches";
import "./decks.css";

/** All decks and matches, or the deck, the charts or the house rules that the route names. */
export function DecksScreen(): ReactElement {
  const { id, params } = useRoute();
  const { decks, matches, houseRules } = useView();
  const { edit } = useActions();
  const open = decks.find((deck) => deck.id === id);
  if (params.show === "charts") return <StatsScreen deck={open?.id ?? null} />;
  if (open) return <DeckBuilder key={open.id} deck={open} />;
  if (id === houseRules.form.id) return <HouseRules />;

  async function add(): Promise<void> {
    const created = (await edit({ op: "addDeck" }))?.created;
    if (created) navigate({ id: created });
  }
  return (
    <div className="page decks-page">
      {decks.length === 0 ? (
        <EmptyState
          icon={Layers}
          title="No decks yet"
          actions={
            <Button variant="primary" icon={Plus} onClick={() => void add()}>
              New deck
            </Button>
          }
        >
          A deck is the cards that one player brings to a game. You can print your cards without one.
        </EmptyState>
      ) : (
        <Section title="Decks" icon={Layers} about="The cards that one player brings to a game.">
          <ul className="deck-tiles">
            {decks.map((deck) => (
              <li key={deck.id}>
                <DeckTile deck={deck} />
              </li>
            ))}
            <li>
              <button type="button" className="add-tile" onClick={() => void add()}>
                <Plus size={28} aria-hidden />
                New deck
              </button>
            </li>
          </ul>
        </Section>
      )}
      <a className="panel section-head rules-link" href={href(statsRoute(decks[0]?.id ?? null))}>
        <ChartColumn size={20} aria-hidden />
        <div className="grow">
          <h2>Charts and odds</h2>
          <p className="muted">See what is in your cards, and how likely you are to draw the one you need.</p>
        </div>
        <span>
          <ChevronRight aria-hidden />
        </span>
      </a>
      <a className="panel section-head rules-link" href={href({ id: houseRules.form.id })}>
        <Gavel size={20} aria-hidden />
        <div className="grow">
          <h2>House rules</h2>
          <p className="muted">
            {houseRules.changes.length === 0
              ? "Play it your way: change a number, or switch a rule off."
              : `You have made ${count(houseRules.changes.length, "change")} to the rules.`}
          </p>
        </div>
        <span>
          <ChevronRight aria-hidden />
        </span>
      </a>
      {decks.length + matches.length > 0 && <Matches />}
    </div>
  );
}

function DeckTile({ deck }: { deck: DeckView }): ReactElement {
  const cards = useView((view) => view.cards);
  const hand = deck.entries.slice(0, 3).flatMap((entry) => cards.find((card) => card.id === entry.card) ?? []);
  return (
    <a className="deck-tile" href={href({ id: deck.id })}>
      <span className="deck-hand felt">
        {hand.map((card, at) => (
          <span key={at} style={{ "--turn": at - (hand.length - 1) / 2 }}>
            <CardSlot face={card.front} format={card.format} />
          </span>
        ))}
        {hand.length === 0 && <Layers size={44} aria-hidden />}
      </span>
      <strong className="ellipsis">{deck.name}</strong>
      <span className="row wrap">
        <span className="muted grow">{count(deck.size, "card")}</span>
        <Verdict deck={deck} />
      </span>
    </a>
  );
}
