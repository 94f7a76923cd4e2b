import { ChartColumn, Copy, Lock, Minus, Plus, SearchX, Trash2, X } from "lucide-react";
import { type ReactElement, useRef, useState } from "react";
import type { CardView, DeckEntryView, DeckView } from "../../../generated/types";
import {
  BackButton,
  CAPTION,
  CardFace,
  CardSlot,
  CardFilter,
  NO_FILTER,
  NameInput,
  ProblemMark,
  VirtualGrid,
  useFiltered,
  useRemove,
  useTypedEdit,
} from "../../components";
import { href, navigate, report, useActions, useView } from "../../project";
import { Button, EmptyState, IconButton, Notice, Segmented, Stepper, classes, useDraft } from "../../ui";
import { statsRoute } from "../stats/StatsScreen";
import { Checks, Meter } from "./DeckStatus";
import { countIn, isCount } from "./counts";

/** On a phone, only one of the two halves is shown. */
const HALVES = [
  { value: "pool", label: "Add cards" },
  { value: "deck", label: "In the deck" },
];

/** All cards on one side, to be tapped, and the deck with its rules on the other. */
export function DeckBuilder({ deck }: { deck: DeckView }): ReactElement {
  const { edit } = useActions();
  const remove = useRemove();
  const [filter, setFilter] = useState(NO_FILTER);
  const [half, setHalf] = useState(deck.readOnly ? "deck" : "pool");
  const cards = useFiltered(filter);
  const list = useRef<HTMLDivElement>(null);

  async function copy(): Promise<void> {
    const id = (await edit({ op: "duplicate", target: deck.id }))?.created;
    if (id) navigate({ id });
  }
  async function discard(): Promise<void> {
    if (await remove({ op: "remove", target: deck.id }, `“${deck.name}”`)) navigate({});
  }

  return (
    <div className={`deck-builder shows-${half}`}>
      <div className="editor-bar">
        <BackButton onClick={() => navigate({})}>All decks</BackButton>
        <span className="grow" />
        <Button variant="quiet" icon={ChartColumn} onClick={() => navigate(statsRoute(deck.id))}>
          Charts
        </Button>
        <IconButton icon={Copy} label="Copy this deck" onClick={() => void copy()} />
        <IconButton icon={Trash2} label="Delete this deck" disabled={deck.readOnly} onClick={() => void discard()} />
      </div>
      <div className="deck-summary stack tight">
        <NameInput label="Deck’s name" target={deck.id} name={deck.name} disabled={deck.readOnly} />
        <Meter deck={deck} />
        <Segmented label="Show" className="phone-only" options={HALVES} value={half} onChange={setHalf} />
      </div>
      <div className="deck-pool">
        <div className="toolbar">
          <CardFilter value={filter} onChange={setFilter} />
          <p className="muted grow wide-only deck-hint">Tap a card to add it.</p>
        </div>
        {cards.length === 0 ? (
          <EmptyState icon={SearchX} title="No cards to add" />
        ) : (
          <VirtualGrid
            label="Cards to add"
            count={cards.length}
            tileWidth={(width) => (width < 500 ? 100 : 150)}
            caption={CAPTION}
            gap={14}
          >
            {(at) => <PoolCard key={cards[at]!.id} deck={deck} card={cards[at]!} />}
          </VirtualGrid>
        )}
      </div>
      <div ref={list} className="deck-list stack" role="region" aria-label="In the deck" tabIndex={0}>
        {deck.readOnly && (
          <Notice
            icon={Lock}
            actions={
              <Button variant="primary" size="small" icon={Copy} onClick={() => void copy()}>
                Take a copy to change
              </Button>
            }
          >
            This deck cannot be changed here.
          </Notice>
        )}
        <Checks deck={deck} />
        <ul className="deck-entries">
          {deck.entries.map((entry, at) => (
            <Entry
              key={deck.entries.findIndex(({ name }) => name === entry.name) === at ? entry.name : at}
              deck={deck}
              entry={entry}
              onGone={() => list.current?.focus({ preventScroll: true })}
            />
          ))}
        </ul>
      </div>
    </div>
  );
}

function useSetCount(deck: DeckView, card: string): (count: number) => Promise<unknown> {
  const send = useTypedEdit();
  return (count) => send({ op: "setCount", deck: deck.id, card, count }, `${deck.id}/${card}`).catch(report);
}

function PoolCard({ deck, card }: { deck: DeckView; card: CardView }): ReactElement {
  const copies = useDraft(countIn(deck, card), useSetCount(deck, card.name));
  const add = useRef<HTMLButtonElement>(null);
  return (
    <div className={classes("pool-card", copies.value > 0 && "taken")}>
      <button
        ref={add}
        type="button"
        className="card-tile"
        disabled={deck.readOnly}
        onClick={() => copies.set(copies.value + 1)}
      >
        <CardSlot face={card.front} format={card.format} />
        <span className="visually-hidden">Add </span>
        <span className="card-caption">
          <span className="ellipsis">{card.name}</span>
        </span>
        <ProblemMark card={card} />
        <span className="pool-count">{copies.value > 0 ? copies.value : <Plus size={18} aria-hidden />}</span>
        {copies.value > 0 && <span className="visually-hidden">in the deck</span>}
      </button>
      {copies.value > 0 && !deck.readOnly && (
        <IconButton
          icon={Minus}
          variant="plain"
          size="small"
          label={`Take out one ${card.name}`}
          onClick={() => {
            copies.set(copies.value - 1);
            if (copies.value === 1) add.current?.focus();
          }}
        />
      )}
    </div>
  );
}

function Entry({ deck, entry, onGone }: { deck: DeckView; entry: DeckEntryView; onGone: () => void }): ReactElement {
  const card = useView((view) => view.cards.find(({ id }) => id === entry.card));
  const setCount = useSetCount(deck, entry.name);
  return (
    <li className="row">
      <CardFace face={card?.front ?? null} format={card?.format} alt="" />
      {card ? (
        <a className="grow ellipsis" href={href({ screen: "cards", id: card.id })}>
          {entry.name}
        </a>
      ) : (
        <s className="grow ellipsis">{entry.name}</s>
      )}
      {card && <ProblemMark card={card} />}
      <Stepper
        compact
        label={`Copies of ${entry.name}`}
        min={1}
        value={String(entry.count)}
        disabled={deck.readOnly}
        onChange={(typed) => isCount(typed) && Number(typed) > 0 && setCount(Number(typed))}
      />
      <IconButton
        icon={X}
        size="small"
        label={`Take ${entry.name} out of the deck`}
        disabled={deck.readOnly}
        onClick={() => void setCount(0).then(onGone)}
      />
    </li>
  );
}
