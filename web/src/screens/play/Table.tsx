import { ArrowRight, Eye, Flag, RotateCcw, ScrollText, Trophy, Undo2, ZoomIn } from "lucide-react";
import { type KeyboardEvent, type MouseEvent, type ReactElement, useEffect, useRef, useState } from "react";
import type { Playthrough, TableCard } from "../../../generated/types";
import { Waiting } from "../../components";
import { report, useView } from "../../project";
import { Button, Dialog, EmptyState, IconButton, classes } from "../../ui";
import { Board, Hand, type Handling } from "./Board";
import { CardDialog } from "./CardDialog";
import { Log, Words } from "./Log";
import { Moves } from "./Moves";
import { Piece } from "./Piece";
import { Avatar } from "./Plate";
import { cardsOf, handOf, middleOf, type Offer, offersFor } from "./scene";
import { latest, type TableControls, useTable } from "./useTable";

interface TableProps {
  start: Playthrough;
  onChange: (game: Playthrough) => void;
  onAgain: () => void;
  onLeave: () => void;
}

type Playing = Omit<TableControls, "now"> & { now: NonNullable<TableControls["now"]> };

/** A game under way. */
export function Table({ start, onChange, onAgain, onLeave }: TableProps): ReactElement {
  const controls = useTable(start, onChange);
  const { width, height } = useView((view) => view.game);
  const root = useRef<HTMLDivElement>(null);
  const { now, failure } = controls;

  // The button that was pressed is gone after each move, so the focus goes to what can be done next.
  useEffect(() => {
    const focused = document.activeElement;
    if (focused !== document.body && focused !== root.current) return;
    const find = (selector: string): HTMLElement | null | undefined => root.current?.querySelector(selector);
    (find("[data-next], .move") ?? find(".ready") ?? root.current)?.focus({ preventScroll: true });
  }, [now]);

  if (failure !== null) {
    const leave = (
      <Button variant="primary" onClick={onLeave}>
        New game
      </Button>
    );
    return (
      <EmptyState icon={Flag} title="This game cannot go on" actions={leave}>
        {failure}
      </EmptyState>
    );
  }
  if (!now) return <Waiting error={null} />;

  function onKeyDown(event: KeyboardEvent): void {
    if ((event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "z") controls.undo();
  }
  const table = { ...controls, now };
  return (
    <div
      ref={root}
      className="table"
      tabIndex={-1}
      data-own-undo
      style={{ "--aspect": width / height }}
      onKeyDown={onKeyDown}
    >
      {now.holder === null ? <Cover table={table} /> : <Seat table={table} onAgain={onAgain} onLeave={onLeave} />}
    </div>
  );
}

/** Stands between two people, so that neither sees the other's cards. The page has none of them meanwhile. */
function Cover({ table: { now, takeOver } }: { table: Playing }): ReactElement {
  const { game, view } = now;
  if (view.turn === null) return <Waiting error={null} />;
  const name = game.names[view.turn];
  return (
    <div className={`cover felt seat-${view.turn}`}>
      <Avatar seat={view.turn} isBot={false} />
      <h2>Pass the device to {name}</h2>
      <p>Everyone else, look away!</p>
      <Button variant="accent" size="large" icon={Eye} data-next onClick={takeOver}>
        I am {name}
      </Button>
    </div>
  );
}

/** The table from the seat of the person who holds the device. */
function Seat({
  table,
  onAgain,
  onLeave,
}: { table: Playing } & Pick<TableProps, "onAgain" | "onLeave">): ReactElement | null {
  const { now, act, undo, goOn } = table;
  const { game, view, paused } = now;
  const [tap, setTap] = useState<{ key: string; actions: number } | null>(null);
  const [closeUp, setCloseUp] = useState<string | null>(null);
  const [dialog, setDialog] = useState<"log" | "leave" | null>(null);
  const dock = useRef<HTMLDivElement>(null);
  const scene = paused ? view.showdown : view.scene;
  if (!scene) return null;

  const moves = paused ? [] : view.moves;
  const tapped = tap?.actions === game.actions.length ? tap.key : null;
  const offers = offersFor(scene, moves, tapped);
  const [cards, hand] = [cardsOf(scene), handOf(scene)];
  const rivals = scene.sides
    .slice(0, -1)
    .flatMap(middleOf)
    .flatMap((pile) => pile.cards);
  const close = cards.find(({ key }) => key === closeUp);
  const isOver = view.result !== null && !paused;
  const onMove = ({ index }: Offer): void => {
    setTap(null);
    act({ type: "move", index }).catch(report);
  };

  function onTap(card: TableCard, event: MouseEvent): void {
    const { chosen, shown } = offers;
    const aimed = shown.filter((move) => move.card === chosen?.playsAs && move.targets.includes(card.playsAs));
    if (chosen && hand?.cards.includes(chosen) && aimed.length === 1) return onMove(aimed[0]!);
    if (card === chosen || scene?.byHand != null) return setCloseUp(card.key);
    setTap({ key: card.key, actions: game.actions.length });
    // A key press, unlike a tap, leads on to the card's moves.
    if (event.detail === 0) setTimeout(() => dock.current?.querySelector<HTMLElement>(".move")?.focus());
  }
  const handling: Handling = { moves, offers, onTap, onMove };

  const news = latest(now);
  const mover = game.names[view.turn ?? 0];
  const waiting = (view.turn ?? 0) < game.people ? `It is ${mover}’s turn.` : `${mover} is thinking…`;
  const verdict = news.findLast((line) => line.heading)?.text ?? "The cards are turned over.";
  const prompt = paused ? verdict : (view.result ?? (moves.length > 0 ? scene.question : waiting));
  const hint = paused
    ? !news.some((line) => line.heading) && news[0]?.text
    : scene.byHand !== null
      ? "Tap each card that it changes."
      : offers.canSwitch
        ? "To switch, tap a card in your deck."
        : moves.length > 0 && offers.shown.length === 0 && "Tap one of your cards that shine.";

  return (
    <>
      <div className="table-top felt">
        <div className="table-bar">
          <p className="grow">{scene.title}</p>
          <Button variant="quiet" size="small" icon={Undo2} aria-disabled={view.undo === null} onClick={undo}>
            Take back
          </Button>
          <IconButton
            className="narrow-only"
            size="small"
            icon={ScrollText}
            label="What happened"
            onClick={() => setDialog("log")}
          />
          <IconButton
            size="small"
            icon={Flag}
            label="Leave this game"
            onClick={isOver ? onLeave : () => setDialog("leave")}
          />
        </div>
        <Board game={game} scene={scene} turn={paused ? null : view.turn} handling={handling} />
        <div className="news narrow-only" aria-hidden>
          {view.log
            .filter((line) => !line.heading)
            .slice(-2)
            .map(({ text }, at) => (
              <p key={at} className="ellipsis">
                <Words text={text} />
              </p>
            ))}
        </div>
        <Hand pile={hand} handling={handling} />
        {isOver && view.winner !== null && view.winner < game.people && <Confetti />}
      </div>
      <div className="table-dock">
        <div ref={dock} className={classes("dock-main", isOver && "over")}>
          <div className="dock-head">
            {isOver && <Trophy aria-hidden />}
            <div className="grow" role="status">
              <span className="visually-hidden">
                <Words text={news.map((line) => line.text).join(" ")} />
              </span>
              <h2>
                <Words text={prompt} />
              </h2>
              {scene.byHand !== null && <p className="quote">{scene.byHand}</p>}
              {hint && <p className="muted">{hint}</p>}
              {offers.shown.length > 4 && <p className="muted narrow-only">Scroll down for more moves.</p>}
            </div>
            {offers.chosen && (
              <IconButton
                icon={ZoomIn}
                label={`Look closer at ${offers.chosen.name}`}
                onClick={() => setCloseUp(offers.chosen?.key ?? null)}
              />
            )}
          </div>
          {offers.chosen && hand?.cards.includes(offers.chosen) && (
            <div className="dock-card" aria-hidden>
              <Piece key={offers.chosen.key} card={offers.chosen} quiet />
            </div>
          )}
          <div className="dock-moves">
            {offers.shown.length > 0 && (
              <Moves
                offers={offers}
                cards={cards}
                rival={rivals.length === 1 ? rivals[0] : undefined}
                onMove={onMove}
              />
            )}
            {paused && (
              <Button variant="primary" size="large" icon={ArrowRight} data-next onClick={goOn}>
                Go on
              </Button>
            )}
            {isOver && (
              <>
                <Button variant="primary" size="large" icon={RotateCcw} data-next onClick={onAgain}>
                  Play again
                </Button>
                <Button onClick={onLeave}>Change decks or players</Button>
              </>
            )}
          </div>
        </div>
        <Log className="dock-log" lines={view.log} />
      </div>
      {close && (
        <CardDialog
          card={close}
          byHand={scene.byHand}
          onChange={view.adjustable ? (change) => act({ type: "byHand", card: close.key, change }) : null}
          onClose={() => setCloseUp(null)}
        />
      )}
      {dialog === "log" && (
        <Dialog title="What happened" onClose={() => setDialog(null)}>
          <Log lines={view.log} />
        </Dialog>
      )}
      {dialog === "leave" && (
        <Dialog
          title="Leave this game?"
          size="small"
          onClose={() => setDialog(null)}
          actions={
            <>
              <Button onClick={() => setDialog(null)}>Play on</Button>
              <Button variant="primary" onClick={onLeave}>
                Leave it
              </Button>
            </>
          }
        >
          <p>It is not finished, and you cannot come back to it.</p>
        </Dialog>
      )}
    </>
  );
}

function Confetti(): ReactElement {
  return (
    <div className="confetti" aria-hidden>
      {Array.from({ length: 36 }, (_, at) => (
        <i key={at} className={`seat-${at % 4}`} style={{ "--x": (at * 37) % 100, "--late": (at * 53) % 17 }} />
      ))}
    </div>
  );
}
