import { Plus, Swords, Trash2, X } from "lucide-react";
import { type ReactElement, type ReactNode, useEffect, useRef } from "react";
import type { MatchView } from "../../../generated/types";
import { type ControlProps, Form, NameInput, OtherProblems, Section, lines, useRemove } from "../../components";
import { useActions, useRoute, useView } from "../../project";
import { Badge, Button, IconButton, Select, useDraft } from "../../ui";

export function Matches(): ReactElement {
  const matches = useView((view) => view.matches);
  const { edit } = useActions();
  return (
    <Section
      title="Matches"
      icon={Swords}
      about="Check that decks can play against each other."
      action={
        <Button icon={Plus} className="shrinks" onClick={() => void edit({ op: "addMatch" })}>
          <span>New match</span>
        </Button>
      }
    >
      {matches.length > 0 && (
        <ul className="matches">
          {matches.map((match) => (
            <Match key={match.id} match={match} />
          ))}
        </ul>
      )}
    </Section>
  );
}

function Match({ match: { id, name, values, legal } }: { match: MatchView }): ReactElement {
  const fields = useView((view) => view.game.matchFields);
  const remove = useRemove();
  const item = useRef<HTMLLIElement>(null);
  const sought = useRoute().id === id;
  useEffect(() => {
    if (sought) item.current?.scrollIntoView({ block: "center" });
  }, [sought]);
  const control = (props: ControlProps): ReactNode =>
    props.field.key === "decks" ? (
      <>
        <Players {...props} />
        <OtherProblems target={id} fields={fields} />
      </>
    ) : null;
  return (
    <li ref={item} className="panel stack match">
      <div className="row">
        <span className="grow">
          <Badge tone={legal ? "good" : "error"}>{legal ? "Ready to play" : "Cannot be played yet"}</Badge>
        </span>
        <IconButton
          icon={Trash2}
          size="small"
          label={`Delete ${name}`}
          onClick={() => void remove({ op: "remove", target: id }, `“${name}”`)}
        />
      </div>
      <NameInput label="Match’s name" target={id} name={name} />
      <Form form={{ id, fields: fields.map((field) => ({ ...field, help: "" })), values }} control={control} />
    </li>
  );
}

/** A deck for each player. Two players may bring the same one. */
function Players({ field, value, onChange, id }: ControlProps): ReactElement {
  const options = useView((view) => view.decks).map(({ name }) => ({ value: name, label: name }));
  const draft = useDraft(value, onChange);
  const players = lines(draft.value);
  const replace = (at: number, ...by: string[]): void => draft.set(players.toSpliced(at, 1, ...by).join("\n"));
  const next = options.find((option) => !players.includes(option.value)) ?? options[0];
  return (
    <div role="group" id={id} aria-label={field.label} className="stack tight players">
      {players.map((deck, at) => (
        <div key={at} className="row">
          <span aria-hidden>{at + 1}</span>
          <Select aria-label={`Player ${at + 1}`} options={options} value={deck} onChange={(to) => replace(at, to)} />
          {players.length > 2 && (
            <IconButton icon={X} size="small" label={`Take out player ${at + 1}`} onClick={() => replace(at)} />
          )}
        </div>
      ))}
      {next && (
        <Button size="small" variant="quiet" icon={Plus} onClick={() => replace(players.length, next.value)}>
          Add a player
        </Button>
      )}
    </div>
  );
}
