import { ChevronLeft, ChevronRight, Magnet, MousePointerClick, Palette, Plus, Tags, WandSparkles } from "lucide-react";
import { type ReactElement, useMemo, useState } from "react";
import type { CardView, Edit, Look, Side } from "../../../generated/types";
import { CardFace, Following, SideSwitch, Waiting, useRemove } from "../../components";
import { navigate, useActions, useCall, useRoute, useView } from "../../project";
import { Button, EmptyState, IconButton, Segmented } from "../../ui";
import { AddDialog } from "./AddDialog";
import { Canvas } from "./Canvas";
import { Inspector } from "./Inspector";
import { LayerList } from "./LayerList";
import { TermsDialog } from "./TermsDialog";
import { type Hit, layersOf } from "./layers";
import { usePlacement } from "./usePlacement";
import "./look.css";

/** Changes how the cards look, on one card that stands for all. */
export function LookScreen(): ReactElement {
  const { id, params } = useRoute();
  const cards = useView((view) => view.cards);
  const card = cards.find((card) => card.id === id) ?? cards[0];
  const side: Side = params.side === "back" ? "back" : "front";
  const { data: look, error, loading } = useCall("look", card ? { card: card.id, side } : null);
  const [showsTerms, setShowsTerms] = useState(false);
  if (!card) {
    const toCards = (
      <Button variant="primary" onClick={() => navigate({ screen: "cards" })}>
        Go to Cards
      </Button>
    );
    return (
      <EmptyState icon={Palette} title="Make a card first" actions={toCards}>
        Then come back to change how your cards look.
      </EmptyState>
    );
  }
  const show = (card: CardView, side: Side): void =>
    navigate({ id: card.id, params: side === "back" ? { side } : {} }, { replace: true });
  const arrow = (by: -1 | 1): ReactElement => (
    <IconButton
      icon={by < 0 ? ChevronLeft : ChevronRight}
      label={by < 0 ? "Previous card" : "Next card"}
      onClick={() => show(cards.at((cards.indexOf(card) + by) % cards.length)!, side)}
    />
  );
  return (
    <Following loading={loading}>
      <div className="editor-bar look-bar">
        {arrow(-1)}
        <strong className="ellipsis">{card.name}</strong>
        {arrow(1)}
        <span className="grow" />
        <Button icon={Tags} size="small" className="shrinks" onClick={() => setShowsTerms(true)}>
          <span>Keywords and symbols</span>
        </Button>
        <SideSwitch value={side} onChange={(side) => show(card, side)} />
      </div>
      {showsTerms && <TermsDialog onClose={() => setShowsTerms(false)} />}
      {!look ? (
        <Waiting error={error} />
      ) : look.own ? (
        <Editor key={side} look={look} loading={loading} />
      ) : (
        <BuiltIn look={look} card={card} />
      )}
    </Following>
  );
}

function BuiltIn({ look, card }: { look: Look; card: CardView }): ReactElement {
  const aspect = look.format.width / look.format.height;
  const { edit } = useActions();
  return (
    <div className="look built-in">
      <div className="look-stage felt">
        <div className="fitted" style={{ "--aspect": aspect }}>
          <CardFace urgent face={look.face} format={look.format} alt={card.name} />
        </div>
      </div>
      <div className="look-panel">
        <EmptyState
          icon={Palette}
          title="Give your cards a new look"
          actions={
            <Button variant="primary" icon={WandSparkles} onClick={() => void edit({ op: "ownLook" })}>
              Change this look
            </Button>
          }
        >
          You get your own copy of it. Then you can move things around, and choose the colours and letters.
        </EmptyState>
      </div>
    </div>
  );
}

/** Where there is no room for both, one of these is shown. */
const PANELS = [
  { value: "change", label: "Change" },
  { value: "layers", label: "Layers" },
];

function Editor({ look, loading }: { look: Look; loading: boolean }): ReactElement {
  const { edit } = useActions();
  const remove = useRemove();
  const layers = useMemo(() => layersOf(look.elements), [look]);
  const [choice, setChoice] = useState<{ id: string; key?: string; frame: number } | null>(null);
  const [awaited, setAwaited] = useState<string | null>(null);
  const [adding, setAdding] = useState(false);
  const [snap, setSnap] = useState(true);
  const [panel, setPanel] = useState("change");
  // An id that an edit gave means something only in the look that follows the edit.
  if (awaited !== null && !loading) {
    setChoice({ id: awaited, frame: 0 });
    setAwaited(null);
  }

  const layer = layers.find(({ key }) => key === choice?.key) ?? layers.find((it) => it.element.id === choice?.id);
  const selected = layer && choice ? { layer, frame: layer.element.frames[choice.frame] ? choice.frame : 0 } : null;
  const placement = usePlacement(layer?.element.id, layer?.element.frames[selected?.frame ?? 0], loading);
  const select = (hit: Hit | null): void =>
    setChoice(hit && { id: hit.layer.element.id, key: hit.layer.key, frame: hit.frame });

  async function editAndSelect(change: Edit): Promise<void> {
    setAwaited((await edit(change))?.created ?? null);
    setPanel("change");
  }
  function discard(): void {
    if (!layer) return;
    select(null);
    void remove({ op: "remove", target: layer.element.id }, `“${layer.label}”`);
  }
  const parent = layer?.element.container ? layer.element : null;

  return (
    <div className={`look shows-${panel}`}>
      <div className="look-stage felt">
        <Canvas
          face={look.face}
          format={look.format}
          layers={layers}
          selected={selected}
          placement={placement}
          snap={snap}
          onSelect={select}
          onRemove={discard}
        />
        <div className="look-tools">
          <Button variant="accent" icon={Plus} className="shrinks" onClick={() => setAdding(true)}>
            <span>{parent ? "Add inside" : "Add"}</span>
          </Button>
          <Button variant="quiet" icon={Magnet} className="shrinks" aria-pressed={snap} onClick={() => setSnap(!snap)}>
            <span>Snap</span>
          </Button>
        </div>
      </div>
      {adding && (
        <AddDialog
          addable={look.addable}
          onPick={(element) => void editAndSelect({ op: "addElement", parent: parent?.id ?? look.layout, element })}
          onClose={() => setAdding(false)}
        />
      )}
      <Segmented label="Show" className="look-switch" options={PANELS} value={panel} onChange={setPanel} />
      <section className="look-layers" aria-label="All that is on the card">
        <h2>Layers</h2>
        <LayerList layers={layers} selected={layer ?? null} onSelect={(layer) => select({ layer, frame: 0 })} />
      </section>
      <section className="look-panel" aria-label="What is selected">
        {layer ? (
          <Inspector
            layer={layer}
            placement={placement}
            onSelect={(layer) => select({ layer, frame: 0 })}
            onEdit={(change) => void editAndSelect(change)}
            onRemove={discard}
          />
        ) : (
          <EmptyState icon={MousePointerClick} title="Tap something on the card">
            Drag it to move it, and pull its corners to resize it. Every card with this look changes too.
          </EmptyState>
        )}
      </section>
    </div>
  );
}
