import { ChevronLeft, ChevronRight, Copy, Plus, Trash2 } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { CardView, Side } from "../../../generated/types";
import { BackButton, CAPTION, CardFace, CardTile, SideSwitch, VirtualGrid, useRemove } from "../../components";
import { navigate, useActions, useRoute, useSide } from "../../project";
import { Button, Dialog, IconButton } from "../../ui";
import { CardForm } from "./CardForm";
import { isReadOnly } from "./TakeCopy";

interface CardEditorProps {
  card: CardView;
  /** The cards that the arrows and the strip lead to. */
  among: CardView[];
  onAdd: () => Promise<void>;
  onBack: () => void;
}

/** One card, large and live, with its form beside it. */
export function CardEditor({ card, among, onAdd, onBack }: CardEditorProps): ReactElement {
  const { edit } = useActions();
  const remove = useRemove();
  const at = among.indexOf(card);

  const arrow = (by: -1 | 1): ReactElement => {
    const to = among[at + by];
    return (
      <IconButton
        icon={by < 0 ? ChevronLeft : ChevronRight}
        label={by < 0 ? "Previous card" : "Next card"}
        aria-disabled={!to}
        onClick={() => to && navigate({ id: to.id }, { replace: true })}
      />
    );
  };
  async function copy(): Promise<void> {
    const id = (await edit({ op: "duplicate", target: card.id }))?.created;
    if (id) navigate({ id, params: { new: "yes" } });
  }
  async function discard(): Promise<void> {
    if (await remove({ op: "remove", target: card.id }, `“${card.name}”`)) onBack();
  }

  return (
    <div className="card-editor">
      <div className="editor-bar">
        <BackButton onClick={onBack}>All cards</BackButton>
        <span className="grow" />
        {arrow(-1)}
        <span className="muted wide-only">
          {at + 1} of {among.length.toLocaleString("en")}
        </span>
        {arrow(1)}
        <span className="grow wide-only" />
        <IconButton icon={Copy} label="Copy this card" disabled={isReadOnly(card)} onClick={() => void copy()} />
        <IconButton icon={Trash2} label="Delete this card" disabled={isReadOnly(card)} onClick={() => void discard()} />
        <Button icon={Plus} className="shrinks" onClick={() => void onAdd()}>
          <span>Add a card</span>
        </Button>
      </div>
      <Stage card={card} />
      <CardForm key={card.id} card={card} />
      <VirtualGrid
        label="Other cards"
        className="card-strip"
        count={among.length}
        tileWidth={() => 100}
        caption={CAPTION}
        gap={10}
        reveal={at}
      >
        {(index) => <CardTile key={among[index]!.id} card={among[index]!} current={index === at} />}
      </VirtualGrid>
    </div>
  );
}

function Stage({ card }: { card: CardView }): ReactElement {
  const aspect = card.format.width / card.format.height;
  const enlarged = useRoute().params.large !== undefined;
  const [wanted, setSide] = useState<Side>("front");
  const side = card.back === null ? "front" : wanted;
  const drawn = useSide(card.id, side);
  const face = (
    <CardFace urgent face={card[side]} drawn={drawn} format={card.format} alt={`The ${side} of ${card.name}`} />
  );
  return (
    <div className="card-stage felt">
      <div className="fitted" style={{ "--aspect": aspect }}>
        <button type="button" title="Look closer" onClick={() => navigate({ id: card.id, params: { large: "yes" } })}>
          {face}
        </button>
      </div>
      {card.back !== null && <SideSwitch value={side} onChange={setSide} />}
      {enlarged && (
        <Dialog title={card.name} className="enlarged" onClose={() => navigate({ id: card.id }, { replace: true })}>
          <div className="fitted" style={{ "--aspect": aspect }}>
            {face}
          </div>
        </Dialog>
      )}
    </div>
  );
}
