import { Gamepad2 } from "lucide-react";
import { type ReactElement, useCallback, useMemo, useState } from "react";
import type { Playthrough } from "../../../generated/types";
import { Waiting } from "../../components";
import { useCall, useView } from "../../project";
import { useSession } from "../../project/context";
import { EmptyState } from "../../ui";
import { TaggedPlayers } from "./Log";
import { load, rulesOf, save } from "./saved";
import { type Choices, Setup } from "./Setup";
import { Table } from "./Table";
import "./setup.css";
import "./table.css";
import "./pieces.css";

export function PlayScreen(): ReactElement {
  const view = useView();
  const rules = useMemo(() => rulesOf(view), [view]);
  return <Games key={rules} rules={rules} />;
}

/** The choice of players and decks, and then the table. */
function Games({ rules }: { rules: string }): ReactElement {
  const { id } = useSession();
  const { data: options, error } = useCall("playOptions", {});
  const [started, setStarted] = useState(() => load(id));
  const [choices, setChoices] = useState<Choices | null>(null);
  const keep = useCallback((game: Playthrough) => save(id, { game, rules }), [id, rules]);

  if (options === undefined) return <Waiting error={error} />;
  if (options === null) {
    return (
      <EmptyState icon={Gamepad2} title="This game is played on a real table">
        deckpress can print it, but does not know its moves.
      </EmptyState>
    );
  }
  function start(game: Playthrough): void {
    setStarted({ game: { ...game, seed: Math.floor(Math.random() * 2 ** 32), actions: [] }, rules });
  }
  function leave(): void {
    save(id, null);
    setStarted(null);
  }
  if (started?.rules !== rules) {
    const onStart = (game: Playthrough, made: Choices): void => {
      setChoices(made);
      start(game);
    };
    return <Setup options={options} last={choices} outdated={started !== null} onStart={onStart} />;
  }
  const { game } = started;
  return (
    <TaggedPlayers value={options.byHand ? game.names.length : 0}>
      <Table key={game.seed} start={game} onChange={keep} onAgain={() => start(game)} onLeave={leave} />
    </TaggedPlayers>
  );
}
