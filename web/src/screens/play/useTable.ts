import { useCallback, useEffect, useRef, useState } from "react";
import type { LogLine, Playthrough, TableAction, TableView } from "../../../generated/types";
import { useActions } from "../../project";

/** In milliseconds: how long a move stays in sight before a bot answers it or the cover comes, and a battle. */
const BEAT = 900;
const BATTLE = 2200;

interface Moment {
  game: Playthrough;
  /** The seat of the person who holds the device. Null while it is being passed on. */
  holder: number | null;
  view: TableView;
  /** The showdown is in sight, and the game waits. */
  paused: boolean;
}

export interface TableControls {
  now: Moment | null;
  /** Why the game cannot go on. */
  failure: string | null;
  /** It rejects with a plain message if the action is refused. */
  act: (action: TableAction) => Promise<void>;
  undo: () => void;
  goOn: () => void;
  /** The person whose turn it is has the device. */
  takeOver: () => void;
}

/** What the last action set off. */
export function latest({ game, view }: Moment): LogLine[] {
  return view.log.filter((line) => line.actions === game.actions.length);
}

/** Runs a game: shows each moment, lets the bots move, and covers the table between people. */
export function useTable(start: Playthrough, onChange: (game: Playthrough) => void): TableControls {
  const { call } = useActions();
  const [now, setNow] = useState<Moment | null>(null);
  const [failure, setFailure] = useState<string | null>(null);
  // Only the newest request counts, so an undo wins over a bot that is still thinking.
  const requests = useRef(0);
  const acted = useRef<Moment | null>(null);

  const show = useCallback(
    async (game: Playthrough, holder: number | null, isNew: boolean): Promise<void> => {
      const request = ++requests.current;
      const view = await call("table", { game, holder });
      if (request === requests.current) setNow({ game, holder, view, paused: isNew && view.showdown !== null });
    },
    [call],
  );
  const follow = useCallback((work: Promise<void>) => void work.catch((error: Error) => setFailure(error.message)), []);
  const goOn = useCallback(() => setNow((old) => old && { ...old, paused: false }), []);

  useEffect(() => follow(show(start, start.people > 1 ? null : 0, false)), [follow, show, start]);
  useEffect(() => void (now && onChange(now.game)), [now, onChange]);

  useEffect(() => {
    if (!now) return;
    const { game, holder, view, paused } = now;
    const request = requests.current;
    const after = (delay: number, run: () => void): (() => void) => {
      const timer = setTimeout(() => request === requests.current && run(), delay);
      return () => clearTimeout(timer);
    };
    if (paused) {
      const isPlain = game.people === 1 && !latest(now).some((line) => line.heading);
      return isPlain ? after(BATTLE, goOn) : undefined;
    }
    if (view.turn === null) return holder === null ? after(0, () => follow(show(game, 0, false))) : undefined;
    if (view.turn < game.people) {
      return holder === null || holder === view.turn ? undefined : after(BEAT, () => follow(show(game, null, false)));
    }
    // The bot thinks during the pause.
    const move = call("botMove", { game });
    move.catch(() => {});
    const make = async (): Promise<void> => {
      const actions = [...game.actions, await move];
      if (request === requests.current) await show({ ...game, actions }, holder, true);
    };
    return after(BEAT, () => follow(make()));
  }, [now, call, follow, goOn, show]);

  return {
    now,
    failure,
    goOn,
    async act(action) {
      // A second tap, before the first is shown, would be taken for a move of the next moment.
      if (!now || acted.current === now) return;
      acted.current = now;
      await show({ ...now.game, actions: [...now.game.actions, action] }, now.holder, true).catch((error: unknown) => {
        acted.current = null;
        throw error;
      });
    },
    undo() {
      if (now?.view.undo == null) return;
      acted.current = now;
      follow(show({ ...now.game, actions: now.game.actions.slice(0, now.view.undo) }, now.holder, false));
    },
    takeOver: () => void (now && follow(show(now.game, now.view.turn, false))),
  };
}
