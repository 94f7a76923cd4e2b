import {
  AlarmClock,
  Anchor,
  ArrowLeftRight,
  Ban,
  Bandage,
  Bed,
  Cat,
  ChevronDown,
  ChevronUp,
  ChevronsDown,
  ChevronsUp,
  CircleDot,
  CircleMinus,
  CirclePlus,
  Coins,
  Copy,
  Crosshair,
  Dices,
  DoorOpen,
  Egg,
  Equal,
  Eye,
  EyeOff,
  FastForward,
  Flame,
  FlaskConical,
  Gift,
  Hand,
  HandGrab,
  HeartCrack,
  HeartOff,
  HeartPulse,
  Hourglass,
  type LucideIcon,
  Megaphone,
  Moon,
  Pill,
  Rabbit,
  Repeat,
  RotateCcw,
  Scissors,
  Shield,
  ShieldCheck,
  ShieldHalf,
  ShieldMinus,
  ShieldOff,
  ShieldPlus,
  Skull,
  Sparkles,
  Swords,
  Tag,
  Target,
  TrendingDown,
  TrendingUp,
  Trophy,
  Umbrella,
  UserPlus,
  Users,
  WandSparkles,
  ZapOff,
} from "lucide-react";
import type { ReactElement } from "react";
import type { EffectForm } from "../../../generated/types";
import { Dialog } from "../../ui";

const GROUPS = { hurts: "Hurt", helps: "Help", tricks: "Tricks", cards: "Cards and counters", luck: "Luck" };

/** Each effect's picture and group. One that is not here counts as a trick. */
const PICTURES: Partial<Record<string, [LucideIcon, keyof typeof GROUPS]>> = {
  damage: [Flame, "hurts"],
  heal: [HeartPulse, "helps"],
  raise: [TrendingUp, "helps"],
  lower: [TrendingDown, "hurts"],
  stun: [Moon, "tricks"],
  shield: [Shield, "helps"],
  pierce: [Crosshair, "hurts"],
  attack: [Swords, "hurts"],
  "switch-out": [DoorOpen, "tricks"],
  defeat: [Skull, "hurts"],
  set: [Equal, "tricks"],
  swap: [ArrowLeftRight, "tricks"],
  revive: [RotateCcw, "helps"],
  "no-attacks": [EyeOff, "helps"],
  "no-harm": [ShieldCheck, "helps"],
  "no-powers": [Ban, "tricks"],
  "no-switch": [Anchor, "tricks"],
  "act-on-entry": [Rabbit, "helps"],
  "ignore-defense": [ShieldOff, "hurts"],
  poison: [FlaskConical, "hurts"],
  wait: [Hourglass, "tricks"],
  flip: [Repeat, "tricks"],
  steal: [HandGrab, "hurts"],
  "revive-all": [Users, "helps"],
  survive: [Cat, "helps"],
  cure: [Bandage, "helps"],
  make: [Egg, "cards"],
  transform: [WandSparkles, "cards"],
  copy: [Copy, "cards"],
  recruit: [UserPlus, "cards"],
  "give-away": [Gift, "cards"],
  win: [Trophy, "tricks"],
  "extra-turn": [FastForward, "tricks"],
  counters: [CirclePlus, "cards"],
  "remove-counters": [CircleMinus, "cards"],
  tag: [Tag, "cards"],
  reveal: [Eye, "cards"],
  "deals-times": [ChevronsUp, "hurts"],
  "deals-more": [ChevronUp, "hurts"],
  "deals-less": [ChevronDown, "tricks"],
  "deals-half": [ChevronsDown, "tricks"],
  "takes-less": [ShieldMinus, "helps"],
  "takes-half": [ShieldHalf, "helps"],
  "takes-at-most": [Umbrella, "helps"],
  "takes-more": [Target, "hurts"],
  "takes-times": [HeartCrack, "hurts"],
  immune: [ShieldPlus, "helps"],
  "no-stun": [AlarmClock, "helps"],
  "no-poison": [Pill, "helps"],
  "no-healing": [HeartOff, "tricks"],
  powerless: [ZapOff, "tricks"],
  "no-attacking": [Hand, "tricks"],
  "no-acting": [Bed, "tricks"],
  guard: [Megaphone, "helps"],
  coin: [CircleDot, "luck"],
  coins: [Coins, "luck"],
  die: [Dices, "luck"],
  "rock-paper-scissors": [Scissors, "luck"],
};

const picture = (form: string): [LucideIcon, string] => PICTURES[form] ?? [Sparkles, "tricks"];

export function EffectIcon({ form = "" }: { form?: string }): ReactElement {
  const [Icon, mood] = picture(form);
  return <Icon size={22} className={`effect-icon ${mood}`} aria-hidden />;
}

interface EffectPickerProps {
  forms: readonly EffectForm[];
  onPick: (form: EffectForm) => unknown;
  onClose: () => void;
}

export function EffectPicker({ forms, onPick, onClose }: EffectPickerProps): ReactElement {
  const groups = Object.entries(GROUPS)
    .map(([group, title]) => ({ title, members: forms.filter(({ id }) => picture(id)[1] === group) }))
    .filter(({ members }) => members.length > 0);
  return (
    <Dialog title="What does it do?" size="large" onClose={onClose}>
      <div className="stack">
        {groups.map(({ title, members }) => (
          <section key={title} className="stack tight">
            <h3>{title}</h3>
            <div className="choice-tiles effect-tiles">
              {members.map((form) => (
                <button
                  key={form.id}
                  type="button"
                  className="choice-tile"
                  data-autofocus={form === groups[0]?.members[0] || undefined}
                  onClick={() => {
                    onClose();
                    onPick(form);
                  }}
                >
                  <EffectIcon form={form.id} />
                  {form.label}
                  <small>{form.example}</small>
                </button>
              ))}
            </div>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
