import { LayoutGrid, Plus, SearchX, Sparkles, Table2 } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { CardView } from "../../../generated/types";
import { CAPTION, CardFilter, CardTile, NO_FILTER, VirtualGrid, useFiltered } from "../../components";
import { navigate, useActions, useRoute, useView } from "../../project";
import { Button, EmptyState, Segmented, count } from "../../ui";
import { CardEditor } from "./CardEditor";
import { CardTable } from "./CardTable";
import "./cards.css";

const VIEWS = [
  { value: "pictures", label: "Pictures", icon: LayoutGrid },
  { value: "table", label: "Table", icon: Table2 },
];

/** All the cards as pictures or as a table, or the form of the one that the route names. */
export function CardsScreen(): ReactElement {
  const { id, params } = useRoute();
  const all = useView((view) => view.cards);
  const kinds = useView((view) => view.game.cardKinds);
  const { edit } = useActions();
  const [filter, setFilter] = useState(NO_FILTER);
  const cards = useFiltered(filter);
  const open = all.find((card) => card.id === id);
  const asTable = params.view === "table";

  // Leaving a form leads back to its card, in the view that it was opened from.
  const [last, setLast] = useState<string | null>(null);
  const [cameFrom, setCameFrom] = useState(params);
  if (open && open.id !== last) setLast(open.id);
  if (!open && cameFrom.view !== params.view) setCameFrom(params);

  async function add(): Promise<void> {
    const kind = filter.kind || open?.kind || kinds[0]?.name;
    const created = kind !== undefined && (await edit({ op: "addCard", kind }))?.created;
    if (!created) return;
    setFilter({ ...filter, query: "" });
    navigate({ id: created, params: { new: "yes" } });
  }

  if (open) {
    const back = (): void => navigate({ params: cameFrom.view ? { view: cameFrom.view } : {} });
    return <CardEditor card={open} among={cards.includes(open) ? cards : all} onAdd={add} onBack={back} />;
  }

  const addButton = (
    <Button variant="primary" icon={Plus} className="add-card" onClick={() => void add()}>
      Add a card
    </Button>
  );
  if (all.length === 0) {
    return (
      <EmptyState icon={Sparkles} title="No cards yet" actions={addButton}>
        Every game starts with one card. What will yours be?
      </EmptyState>
    );
  }
  return (
    <>
      <div className="toolbar cards-toolbar">
        <CardFilter value={filter} onChange={setFilter} />
        <p className="muted grow card-count" role="status">
          {cards.length < all.length && `${cards.length.toLocaleString("en")} of `}
          {count(all.length, "card")}
        </p>
        <Segmented
          label="Show as"
          options={VIEWS}
          value={asTable ? "table" : "pictures"}
          onChange={(view) => navigate({ params: view === "table" ? { view } : {} })}
        />
        {addButton}
      </div>
      {cards.length === 0 ? (
        <EmptyState
          icon={SearchX}
          title="No card like that"
          actions={<Button onClick={() => setFilter(NO_FILTER)}>Show all cards</Button>}
        >
          The search looks at every word that is printed on a card.
        </EmptyState>
      ) : asTable ? (
        <CardTable cards={cards} filter={`${filter.kind}\n${filter.query}`} />
      ) : (
        <Gallery cards={cards} last={last} onAdd={cards.length === all.length ? add : null} />
      )}
    </>
  );
}

interface GalleryProps {
  cards: CardView[];
  /** The card that was open last. */
  last: string | null;
  onAdd: (() => Promise<void>) | null;
}

function Gallery({ cards, last, onAdd }: GalleryProps): ReactElement {
  return (
    <VirtualGrid
      label="All cards"
      className="gallery"
      count={cards.length + (onAdd ? 1 : 0)}
      tileWidth={(width) => (width < 640 ? 140 : cards.length < 8 ? 230 : 190)}
      caption={CAPTION}
      gap={20}
      reveal={cards.findIndex((card) => card.id === last)}
    >
      {(at) => {
        const card = cards[at];
        if (card) return <CardTile key={card.id} card={card} focus={card.id === last} />;
        return (
          <button key="new" type="button" className="add-tile" onClick={() => void onAdd?.()}>
            <Plus size={28} aria-hidden />
            New card
          </button>
        );
      }}
    </VirtualGrid>
  );
}
