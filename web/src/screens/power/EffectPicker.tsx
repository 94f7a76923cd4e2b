import {
  Anchor,
  ArrowLeftRight,
  Ban,
  Crosshair,
  DoorOpen,
  Equal,
  EyeOff,
  Flame,
  HeartPulse,
  type LucideIcon,
  Moon,
  Rabbit,
  RotateCcw,
  Shield,
  ShieldCheck,
  ShieldOff,
  Skull,
  Sparkles,
  Swords,
  TrendingDown,
  TrendingUp,
} from "lucide-react";
import type { ReactElement } from "react";
import type { EffectForm } from "../../../generated/types";
import { Dialog } from "../../ui";

/** Each effect's picture, and whether it hurts, helps or plays a trick. */
const PICTURES: Partial<Record<string, [LucideIcon, "hurts" | "helps" | "tricks"]>> = {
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
};

export function EffectIcon({ form = "" }: { form?: string }): ReactElement {
  const [Icon, mood] = PICTURES[form] ?? [Sparkles, "tricks"];
  return <Icon size={22} className={`effect-icon ${mood}`} aria-hidden />;
}

interface EffectPickerProps {
  forms: readonly EffectForm[];
  onPick: (form: EffectForm) => unknown;
  onClose: () => void;
}

export function EffectPicker({ forms, onPick, onClose }: EffectPickerProps): ReactElement {
  return (
    <Dialog title="What does it do?" size="large" onClose={onClose}>
      <div className="choice-tiles effect-tiles">
        {forms.map((form, at) => (
          <button
            key={form.id}
            type="button"
            className="choice-tile"
            data-autofocus={at === 0 || undefined}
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
    </Dialog>
  );
}
