import { ArrowDown, ArrowUp, ChevronDown, Copy, HeartCrack, Plus, Trash2, Zap } from "lucide-react";
import { type ReactElement, type ReactNode, useId, useState } from "react";
import type { CardView, Edit, Field, KindView, PowerView } from "../../../generated/types";
import {
  type ControlProps,
  Form,
  KindChoice,
  NameInput,
  OtherProblems,
  Section,
  useProblems,
  useRemove,
} from "../../components";
import { wordsControl } from "../../library";
import { useActions, useView } from "../../project";
import { Badge, Button, Menu, classes, count } from "../../ui";
import { EffectControl } from "./EffectControl";
import { PowerCost } from "./PowerCost";
import "./power.css";

/** A card's powers. One at a time is open, in place, so that the card stays in sight. */
export function Powers({ card, disabled }: { card: CardView; disabled: boolean }): ReactElement | null {
  const kinds = useView((view) => view.game.powerKinds);
  const most = useView((view) => view.game.maxPowers);
  const { edit } = useActions();
  const [open, setOpen] = useState<string | null>(null);
  const [fresh, setFresh] = useState<string | null>(null);
  const growing = card.origin === "cardFile" && kinds.length > 0;
  if (!growing && card.powers.length === 0) return null;
  const full = most !== null && card.powers.length >= most;
  async function editAndOpen(change: Edit): Promise<void> {
    const created = (await edit(change))?.created ?? null;
    setOpen(created);
    setFresh(change.op === "move" ? null : created);
  }

  return (
    <Section title="Powers" icon={Zap} about={most !== null && `A card can have ${count(most, "power")}.`}>
      {card.powers.length > 0 && (
        <ul className="stack tight">
          {card.powers.map((power, at) => (
            <Power
              key={power.id}
              power={power}
              kinds={kinds}
              open={open === power.id}
              fresh={fresh === power.id}
              onToggle={() => {
                setOpen(open === power.id ? null : power.id);
                setFresh(null);
              }}
              disabled={disabled}
              menu={growing && <PowerMenu card={card} at={at} onEdit={editAndOpen} onGone={() => setOpen(null)} />}
            />
          ))}
        </ul>
      )}
      {growing && (
        <div className="row wrap">
          {kinds.map(({ name, label }) => (
            <Button
              key={name}
              icon={Plus}
              variant={full ? "quiet" : "plain"}
              onClick={() => void editAndOpen({ op: "addPower", card: card.id, kind: name })}
            >
              Add {label.toLowerCase()}
            </Button>
          ))}
        </div>
      )}
    </Section>
  );
}

interface PowerMenuProps {
  card: CardView;
  at: number;
  onEdit: (edit: Edit) => Promise<void>;
  onGone: () => void;
}

function PowerMenu({ card, at, onEdit, onGone }: PowerMenuProps): ReactElement {
  const remove = useRemove();
  const { id: target, name } = card.powers[at]!;
  const move = (by: number) => () => onEdit({ op: "move", target, by });
  return (
    <Menu
      label={`More for ${name}`}
      items={[
        { label: "Move up", icon: ArrowUp, disabled: at === 0, onSelect: move(-1) },
        { label: "Move down", icon: ArrowDown, disabled: at === card.powers.length - 1, onSelect: move(1) },
        { label: "Copy", icon: Copy, onSelect: () => onEdit({ op: "duplicate", target }) },
        {
          label: "Delete",
          icon: Trash2,
          danger: true,
          onSelect: () => remove({ op: "remove", target }, `“${name}”`).then(onGone),
        },
      ]}
    />
  );
}

interface PowerProps {
  power: PowerView;
  kinds: readonly KindView[];
  open: boolean;
  /** It has just been made. */
  fresh: boolean;
  onToggle: () => void;
  disabled: boolean;
  menu: ReactNode;
}

/** Fields that mean nothing until one of some others is set. */
const NEEDS: Partial<Record<string, string[]>> = { when: ["automatic"], otherwise: ["chance", "if"] };

/** Plainer words for the fields that say what a power does. */
const WORDS: Partial<Record<string, Partial<Field>>> = {
  automatic: { help: "It works by itself, and takes no turn." },
  when: { help: "", default: "All the time" },
  effect: { label: "What it does", help: "" },
  text: {
    label: "Your own words",
    help: "A power can do anything that you can think of. The card prints these words.",
  },
};

/** What sets a power off comes first, then what it does, then the words for it. */
function rank({ control, key }: Field): number {
  if (control.type === "cost" || control.type === "flag") return 0;
  return key === "when" ? 1 : key === "effect" ? 2 : 3;
}

function Power({ power, kinds, open, fresh, onToggle, disabled, menu }: PowerProps): ReactElement {
  const { id, name, values, wording } = power;
  const body = useId();
  const problems = useProblems(id);
  const kind = kinds.find((kind) => kind.name === power.kind);
  const all = kind?.fields ?? [];
  const costly = all.some((field) => field.control.type === "cost");
  const playable = all.some((field) => field.control.type === "effect");
  const fields = all
    .filter(({ key }) => {
      const needed = all.filter((other) => NEEDS[key]?.includes(other.key));
      const lacking = needed.length > 0 && needed.every((other) => (values[other.key] ?? "no") === "no");
      const idle = lacking || (key === "automatic" && costly);
      return !idle || values[key] || problems.some((it) => it.field === key);
    })
    .map((field) => ({ ...field, ...WORDS[field.key] }))
    .sort((a, b) => rank(a) - rank(b));
  const Icon = costly ? HeartCrack : Zap;
  const worst = problems[0]?.severity;
  const control = (props: ControlProps): ReactNode =>
    props.field.control.type === "effect" ? (
      <EffectControl power={id} wording={props.field.key === "effect" && !values.text ? wording : ""} {...props} />
    ) : props.field.control.type === "cost" && props.field.key === "cost" && playable ? (
      <PowerCost things={props.field.control.things} {...props} />
    ) : (
      wordsControl(props)
    );

  return (
    <li className={classes("power", open && "open", costly && "costly")}>
      <div className="row power-head">
        <button type="button" className="grow" aria-expanded={open} aria-controls={body} onClick={onToggle}>
          <Icon size={20} aria-hidden />
          <span className="grow">
            <strong>{name || kind?.label}</strong>
            {!open && <small>{wording}</small>}
          </span>
          {worst && !open && <Badge tone={worst}>Check</Badge>}
          <ChevronDown size={20} aria-hidden />
        </button>
        {menu}
      </div>
      <div id={body}>
        {open && (
          <div className="stack power-body">
            <NameInput label="Power’s name" fresh={fresh} target={id} name={name} disabled={disabled} />
            <KindChoice of={power} kinds={kinds} disabled={disabled} />
            <Form form={{ id, fields, values }} disabled={disabled} control={control} more="Luck and limits" />
            <OtherProblems target={id} fields={fields} />
          </div>
        )}
      </div>
    </li>
  );
}
