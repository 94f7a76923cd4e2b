import { Keyboard, ListChecks, Plus } from "lucide-react";
import { type ReactElement, useState } from "react";
import { type ControlProps, lines } from "../../components";
import { useCall } from "../../project";
import { Button } from "../../ui";
import { EffectLine } from "./EffectLine";
import { EffectPicker } from "./EffectPicker";
import { TypedEffects } from "./TypedEffects";

interface EffectControlProps extends ControlProps {
  power: string;
  /** What the card prints for these effects, or empty. */
  wording: string;
}

/** A power's effects, built from menus or typed. */
export function EffectControl({ power, wording, ...props }: EffectControlProps): ReactElement {
  const { field, value, onChange, disabled } = props;
  const forms = useCall("effects", { power }).data ?? [];
  const known = useCall("effects", { power: null }).data ?? [];
  const [typing, setTyping] = useState(false);
  const [adding, setAdding] = useState(false);
  const effects = lines(value);
  const replace = (at: number, ...by: string[]): unknown => onChange(effects.toSpliced(at, 1, ...by).join("\n"));

  return (
    <div role="group" aria-label={`${field.label}: steps`} className="stack tight">
      {typing ? (
        <TypedEffects forms={forms} {...props} />
      ) : (
        effects.map((line, at) => (
          <EffectLine
            key={at}
            line={line}
            forms={forms}
            known={known}
            disabled={disabled}
            onChange={(line) => replace(at, line)}
            onRemove={() => replace(at)}
          />
        ))
      )}
      {!disabled && (
        <div className="row wrap effect-actions">
          {!typing && (
            <Button size="small" icon={Plus} onClick={() => setAdding(true)}>
              {effects.length === 0 ? "Choose what it does" : "And then…"}
            </Button>
          )}
          <Button size="small" variant="quiet" icon={typing ? ListChecks : Keyboard} onClick={() => setTyping(!typing)}>
            {typing ? "Use menus" : "Type it"}
          </Button>
        </div>
      )}
      {wording && effects.length > 0 && (
        <p className="wording">
          <small>The card says</small>
          {wording}
        </p>
      )}
      {adding && (
        <EffectPicker
          forms={forms}
          onPick={(form) => replace(effects.length, form.example)}
          onClose={() => setAdding(false)}
        />
      )}
    </div>
  );
}
