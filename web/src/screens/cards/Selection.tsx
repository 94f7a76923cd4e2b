import { Copy, Layers, Pencil, Trash2, X } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { CardView, DeckView, Edit } from "../../../generated/types";
import { Fields, useRemove } from "../../components";
import { useActions, useView } from "../../project";
import { Button, Dialog, IconButton, Labelled, Menu, Notice, Select, count, toast } from "../../ui";
import { countIn } from "../decks/counts";
import { isReadOnly } from "./TakeCopy";
import { type Column, cellEdit } from "./columns";

interface SelectionProps {
  /** In the order of their files. */
  cards: CardView[];
  columns: readonly Column[];
  onClear: () => void;
}

/** What can be done to all the ticked cards at once. Each is one step for undo. */
export function Selection({ cards, columns, onClear }: SelectionProps): ReactElement {
  const decks = useView((view) => view.decks).filter((deck) => !deck.readOnly);
  const { edit } = useActions();
  const remove = useRemove();
  const [changing, setChanging] = useState(false);
  const own = cards.filter((card) => !isReadOnly(card));
  const disabled = own.length === 0;
  // From last to first, because an id changes when a card before it is added or removed.
  const each = (op: "remove" | "duplicate"): Edit => ({
    op: "all",
    edits: own.toReversed().map(({ id }) => ({ op, target: id })),
  });
  async function copy(): Promise<void> {
    if (await edit(each("duplicate"))) toast(`Copied ${count(own.length, "card")}.`);
  }
  async function addTo(deck: DeckView): Promise<void> {
    const edits = cards.map((card): Edit => ({
      op: "setCount",
      deck: deck.id,
      card: card.name,
      count: countIn(deck, card) + 1,
    }));
    if (await edit({ op: "all", edits })) toast(`Added ${count(cards.length, "card")} to “${deck.name}”.`);
  }

  return (
    <div className="selection-bar felt" role="group" aria-label="Ticked cards">
      <IconButton icon={X} label="Untick all" onClick={onClear} />
      <strong className="grow">{count(cards.length, "card")}</strong>
      <Button variant="accent" icon={Pencil} disabled={disabled} onClick={() => setChanging(true)}>
        Change
      </Button>
      {decks.length > 0 && (
        <Menu
          label="Add to a deck"
          icon={Layers}
          items={decks.map((deck) => ({ label: deck.name, onSelect: () => addTo(deck) }))}
        />
      )}
      <IconButton icon={Copy} label="Copy the ticked cards" disabled={disabled} onClick={() => void copy()} />
      <IconButton
        icon={Trash2}
        label="Delete the ticked cards"
        disabled={disabled}
        onClick={() => void remove(each("remove"), count(own.length, "card"))}
      />
      {changing && <ChangeDialog cards={cards} columns={columns} onClose={() => setChanging(false)} />}
    </div>
  );
}

function ChangeDialog(props: Omit<SelectionProps, "onClear"> & { onClose: () => void }): ReactElement {
  const { cards, onClose } = props;
  const { edit } = useActions();
  const having = (column: Column): CardView[] => cards.filter((card) => cellEdit(card, column, "any") !== null);
  const columns = props.columns.filter((column) => column.holds !== "name" && having(column).length > 0);
  const [column, setColumn] = useState(columns.find(({ holds }) => holds === "field") ?? columns[0]);
  const [value, setValue] = useState("");
  const changed = column ? having(column) : [];
  const field = column?.fields.get(changed[0]?.kind ?? null);

  async function apply(): Promise<void> {
    const edits = changed.flatMap((card) => (column && cellEdit(card, column, value)) ?? []);
    if (!(await edit({ op: "all", edits }))) return;
    onClose();
    toast(`Changed ${count(edits.length, "card")}.`);
  }
  return (
    <Dialog
      title="Change them all"
      size="small"
      onClose={onClose}
      actions={
        <Button variant="primary" disabled={!value && !field?.optional} onClick={() => void apply()}>
          Change {count(changed.length, "card")}
        </Button>
      }
    >
      <div className="stack">
        <Labelled label="What to change">
          {(labelling) => (
            <Select
              {...labelling}
              data-autofocus
              options={columns.map(({ id, label }) => ({ value: id, label }))}
              value={column?.id ?? ""}
              onChange={(id) => {
                setColumn(columns.find((column) => column.id === id));
                setValue("");
              }}
            />
          )}
        </Labelled>
        {field && (
          <Fields fields={[field]} values={{ [field.key]: value }} onChange={(_, to) => setValue(to)} more={null} />
        )}
        {changed.length < cards.length && (
          <Notice>This leaves out {count(cards.length - changed.length, "card")} where it cannot be set.</Notice>
        )}
      </div>
    </Dialog>
  );
}
