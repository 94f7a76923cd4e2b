import { FileQuestion, UserPlus, Users, X } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import type { Party, PartyDeck, PlayerProblem, PlayerView } from "../../../generated/types";
import { CardFace, Section } from "../../components";
import { FileButton } from "../../components/FileButton";
import { href, useActions } from "../../project";
import { type Listing, listPicked } from "../../storage/disk";
import { Badge, Disclosure, IconButton, Notice, Prose, Switch, capitalize, classes, count, toast } from "../../ui";
import { Mark } from "./Mark";

/** More of one player's problems than this are only counted. */
const SHOWN = 20;

interface PlayersProps {
  party: Party;
  /** The names of the decks that sit out. */
  out: string[];
  hovering: boolean;
  onOut: (out: string[]) => void;
  onFiles: (listing: Listing) => Promise<void>;
  /** Stands beside the title. */
  children: ReactNode;
}

/** A tile for each deck and for each player who has none, and under them what keeps anyone from playing. */
export function Players({ party, out, hovering, onOut, onFiles, children }: PlayersProps): ReactElement {
  const tiles = party.players.flatMap((player) =>
    (player.decks.length > 0 ? player.decks : [undefined]).map((deck) => ({ player, deck })),
  );
  const about = "Pick your own decks, and add a card file, spreadsheet or zip from each friend.";
  return (
    <Section title="Who is coming" icon={Users} about={about} action={children}>
      <ul className="night-tiles">
        {tiles.map(({ player, deck }) => (
          <Tile key={`${player.name}/${deck?.name}`} {...{ party, player, deck, out, onOut }} />
        ))}
        <li className={classes("night-add", hovering && "hovering")}>
          <FileButton variant="primary" icon={UserPlus} multiple onFiles={(files) => onFiles(listPicked(files))}>
            Add players
          </FileButton>
          <p className="muted">or drop their files here</p>
        </li>
      </ul>
      {[...party.players]
        .sort((a, b) => Number(a.legal) - Number(b.legal))
        .map((player) => (
          <Trouble key={player.name} player={player} />
        ))}
      {party.houseRules.length > 0 && (
        <Notice>
          <strong>House rules for everyone:</strong> <Prose text={party.houseRules.join("; ")} />
        </Notice>
      )}
    </Section>
  );
}

interface TileProps extends Pick<PlayersProps, "party" | "out" | "onOut"> {
  player: PlayerView;
  deck: PartyDeck | undefined;
}

function Tile({ party, player, deck, out, onOut }: TileProps): ReactElement {
  const { write, undo } = useActions();
  const isHost = player.files.length === 0;
  const hand = (deck ?? player).hand.flatMap((index) => party.cards[index] ?? []);
  const sitsOut = deck !== undefined && out.includes(deck.name);

  async function remove(): Promise<void> {
    await write(player.files.map((path) => ({ path, bytes: null })));
    toast(`Took ${player.name} off the list.`, { action: { label: "Undo", run: undo } });
  }
  return (
    <li className={classes("night-tile", sitsOut && "out")} style={{ "--deck": deck?.color ?? "#63577a" }}>
      <span className="night-hand">
        {hand.map(({ face }, at) => (
          <span key={at} style={{ "--turn": at - (hand.length - 1) / 2 }}>
            <CardFace face={face} alt="" />
          </span>
        ))}
        {hand.length === 0 && <FileQuestion size={44} aria-hidden />}
      </span>
      {!isHost && <IconButton icon={X} size="small" label={`Remove ${player.name}`} onClick={() => void remove()} />}
      <h3 className="night-name">
        <Mark deck={deck} />
        <span className="ellipsis">{deck?.name ?? (isHost ? "Your cards" : player.name)}</span>
      </h3>
      <p className="muted ellipsis">
        {deck ? `${isHost ? "Yours" : player.name} · ${count(deck.size, "card")}` : "No deck"}
      </p>
      <div className="row">
        <span className="grow">
          {isHost && !deck && !player.legal ? (
            <a href={href({ screen: "decks" })}>Make a deck</a>
          ) : (deck ?? player).legal ? (
            <Badge tone="good">Legal</Badge>
          ) : (
            <Badge tone="error">Cannot play</Badge>
          )}
        </span>
        {deck?.legal && (
          <Switch
            aria-label={`${deck.name} takes part`}
            value={!sitsOut}
            onChange={(plays) => onOut(plays ? out.filter((name) => name !== deck.name) : [...out, deck.name])}
          />
        )}
      </div>
    </li>
  );
}

/** A player's first error, with the rest of their problems folded away. */
function Trouble({ player }: { player: PlayerView }): ReactElement | null {
  const { name, problems, files } = player;
  const who = files.length === 0 ? "You" : name;
  const first = problems.slice(0, problems[0]?.severity === "error" ? 1 : 0);
  const rest = problems.slice(first.length);
  if (problems.length === 0) return null;
  return (
    <div className="stack tight">
      <ProblemNotices who={who} problems={first} />
      {rest.length > 0 && (
        <Disclosure title={`${who}: ${count(rest.length, first.length > 0 ? "more problem" : "warning")}`}>
          <ProblemNotices problems={rest} />
        </Disclosure>
      )}
    </div>
  );
}

export function ProblemNotices({ who, problems }: { who?: string; problems: PlayerProblem[] }): ReactElement | null {
  if (problems.length === 0) return null;
  return (
    <div className="stack tight">
      {problems.slice(0, SHOWN).map(({ severity, message, help, place, file }, index) => (
        <Notice key={index} tone={severity}>
          <strong>
            <Prose text={who && !message.startsWith(who) ? `${who}: ${message}` : capitalize(message)} />
          </strong>
          <p>{help && <Prose text={capitalize(help)} />}</p>
          <p className="muted">
            {place &&
              (file && /\.(cards|csv|tsv|txt)$/i.test(file) ? (
                <a href={href({ screen: "text", id: file })}>{place}</a>
              ) : (
                `(${place})`
              ))}
          </p>
        </Notice>
      ))}
      {problems.length > SHOWN && <p className="muted">And {problems.length - SHOWN} more.</p>}
    </div>
  );
}
