import { Bot, Layers, Play, Plus, Users, X } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { Playthrough, PlayOptions, ProjectView } from "../../../generated/types";
import { CardSlot, lines } from "../../components";
import { navigate, useCall, useView } from "../../project";
import {
  Button,
  EmptyState,
  IconButton,
  Labelled,
  Notice,
  Prose,
  Segmented,
  Select,
  TextInput,
  capitalize,
} from "../../ui";
import { Avatar } from "./Plate";

/** The colours of the seats, which are also their names until people type their own. */
const SEATS = ["Red", "Blue", "Green", "Gold"];

const COMPANY = [
  { value: "bot", label: "Against a bot", icon: Bot },
  { value: "people", label: "Pass the device", icon: Users },
];
const MODES = [
  { value: "single", label: "One card out" },
  { value: "double", label: "Two cards out" },
];

export interface Choices {
  /** For a shared pile there is one, and "" stands for all the cards. */
  decks: string[];
  typed: string[];
  company: string;
  bot: string;
  double: boolean;
}

/** The project's first match, or else its first two decks. */
function usualChoices({ decks, matches }: ProjectView, options: PlayOptions): Choices {
  const match = matches.find(({ legal }) => legal)?.values;
  const named = lines(match?.decks ?? "").slice(0, SEATS.length);
  const [first = "", second = first] = decks.map(({ name }) => name);
  return {
    decks: options.sharedPile ? [""] : named.length > 1 ? named : [first, second],
    typed: [],
    company: "bot",
    bot: options.usualBot,
    double: options.double && match?.mode === "double",
  };
}

interface SetupProps {
  options: PlayOptions;
  /** Those of the last game. */
  last: Choices | null;
  /** A game was under way, and its cards have changed since. */
  outdated: boolean;
  onStart: (game: Playthrough, choices: Choices) => void;
}

/** Who plays, and with which decks. */
export function Setup({ options, last, outdated, onStart }: SetupProps): ReactElement {
  const view = useView();
  const [choices, setChoices] = useState(() => last ?? usualChoices(view, options));
  const { decks, typed, company, bot, double } = choices;
  const change = (part: Partial<Choices>): void => setChoices((old) => ({ ...old, ...part }));

  const seats = options.sharedPile ? 2 : decks.length;
  const people = company === "bot" ? 1 : seats;
  const usual = SEATS.slice(0, seats).map((color, seat) =>
    seat < people ? color : seats > 2 ? `${color} Bot` : "Bot",
  );
  const trial = { decks: decks.filter(Boolean), double, force: false, names: usual, people, bot, seed: 0, actions: [] };
  const hasDecks = options.sharedPile || view.decks.length > 0;
  const strict = useCall("table", hasDecks ? { game: trial, holder: null } : null);
  const forced = useCall("table", strict.error === null ? null : { game: { ...trial, force: true }, holder: null });
  const force = strict.error !== null && forced.data !== undefined;

  if (!hasDecks) {
    const build = (
      <Button variant="primary" icon={Layers} onClick={() => navigate({ screen: "decks" })}>
        Build a deck
      </Button>
    );
    return (
      <EmptyState icon={Layers} title="You need a deck to play" actions={build}>
        One is enough: both players can use the same.
      </EmptyState>
    );
  }

  const menu = view.decks.map(({ name }) => ({ value: name, label: name }));
  const pick = (seat: number, label: string): ReactElement => (
    <>
      <Fan deck={decks[seat] ?? ""} />
      <Select
        aria-label={label}
        options={options.sharedPile ? [{ value: "", label: "All the cards" }, ...menu] : menu}
        value={decks[seat] ?? ""}
        onChange={(deck) => change({ decks: decks.with(seat, deck) })}
      />
    </>
  );
  const player = (seat: number): ReactElement => (
    <div className="row">
      <Avatar seat={seat} isBot={seat >= people} />
      {seat < people ? (
        <TextInput
          aria-label={`Name of player ${seat + 1}`}
          placeholder={usual[seat]}
          maxLength={20}
          data-own-undo
          value={typed[seat] ?? ""}
          onChange={(name) => change({ typed: SEATS.map((_, at) => (at === seat ? name : (typed[at] ?? ""))) })}
        />
      ) : (
        <strong className="grow ellipsis">{usual[seat]}</strong>
      )}
      {seats > 2 && (
        <IconButton
          icon={X}
          size="small"
          label={`Take out player ${seat + 1}`}
          onClick={() => change({ decks: decks.toSpliced(seat, 1) })}
        />
      )}
    </div>
  );
  const names = usual.map((name, seat) => (seat < people && typed[seat]?.trim()) || name);

  return (
    <div className="setup felt">
      <h2>Play {view.game.title}</h2>
      {outdated && <Notice>The cards or the rules have changed, so your last game cannot go on.</Notice>}
      <Segmented label="Who plays" options={COMPANY} value={company} onChange={(company) => change({ company })} />
      <div className="setup-seats">
        {options.sharedPile && <div className="setup-seat shared">{pick(0, "The pile that both draw from")}</div>}
        {usual.map((_, seat) => (
          <div key={seat} className={`setup-seat seat-${seat}`}>
            {player(seat)}
            {!options.sharedPile && pick(seat, `Deck of player ${seat + 1}`)}
          </div>
        ))}
      </div>
      <div className="setup-options">
        {options.double && (
          <Segmented
            label="Cards in play"
            options={MODES}
            value={double ? "double" : "single"}
            onChange={(mode) => change({ double: mode === "double" })}
          />
        )}
        {seats < Math.min(SEATS.length, options.mostPlayers) && (
          <Button
            variant="quiet"
            icon={Plus}
            onClick={() => change({ decks: [...decks, menu[seats % menu.length]?.value ?? ""] })}
          >
            Add a player
          </Button>
        )}
      </div>
      {company === "bot" && (
        <Labelled className="setup-bot" label="The bot" help={options.bots.find(({ name }) => name === bot)?.help}>
          {(ids) => (
            <Select
              {...ids}
              options={options.bots.map(({ name }) => ({ value: name, label: capitalize(name) }))}
              value={bot}
              onChange={(bot) => change({ bot })}
            />
          )}
        </Labelled>
      )}
      {strict.error !== null && (
        <div role="alert">
          <Notice tone={force ? "warning" : "error"}>
            <Prose text={strict.error} />
          </Notice>
        </div>
      )}
      <Button
        variant="accent"
        size="large"
        icon={Play}
        disabled={strict.error !== null && !force}
        onClick={() => onStart({ ...trial, names, force }, choices)}
      >
        {force ? "Play all the same" : "Start the game"}
      </Button>
    </div>
  );
}

/** The first cards of a deck, or of all the cards. */
function Fan({ deck }: { deck: string }): ReactElement {
  const { cards, decks } = useView();
  const entries = decks.find(({ name }) => name === deck)?.entries;
  const hand =
    entries?.slice(0, 3).flatMap((entry) => cards.find(({ id }) => id === entry.card) ?? []) ?? cards.slice(0, 3);
  return (
    <span className="deck-hand">
      {hand.map((card, at) => (
        <span key={at} style={{ "--turn": at - (hand.length - 1) / 2 }}>
          <CardSlot face={card.front} format={card.format} />
        </span>
      ))}
    </span>
  );
}
