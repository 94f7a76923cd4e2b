import { type ReactElement, useLayoutEffect, useRef, useState } from "react";
import type { EffectForm } from "../../../generated/types";
import type { ControlProps } from "../../components";
import { useDraft } from "../../ui";
import { suggest } from "./suggest";

/** Effects as text, one a line, with the words that can come next as buttons under it. */
export function TypedEffects(props: ControlProps & { forms: readonly EffectForm[] }): ReactElement {
  const { forms, field, value, onChange, ...rest } = props;
  const draft = useDraft(value, onChange, true);
  const box = useRef<HTMLTextAreaElement>(null);
  const [caret, setCaret] = useState(value.length);
  const [moved, setMoved] = useState({ to: value.length });
  useLayoutEffect(() => {
    box.current?.focus();
    box.current?.setSelectionRange(moved.to, moved.to);
  }, [moved]);

  const before = draft.value.slice(0, caret);
  const start = before.lastIndexOf("\n") + 1;
  const suggestions = suggest(forms, before.slice(start));
  function take(line: string): void {
    draft.set(before.slice(0, start) + line + draft.value.slice(caret).replace(/^[^\s]* ?/, ""));
    setCaret(start + line.length);
    setMoved({ to: start + line.length });
  }

  return (
    <div
      className="stack tight"
      onBlur={({ currentTarget, relatedTarget }) => currentTarget.contains(relatedTarget) || draft.release()}
    >
      <textarea
        ref={box}
        className="input"
        rows={2}
        spellCheck={false}
        autoCapitalize="off"
        placeholder={forms[0]?.example}
        value={draft.value}
        onChange={({ target }) => {
          draft.set(target.value);
          setCaret(target.selectionStart);
        }}
        onSelect={({ currentTarget }) => setCaret(currentTarget.selectionStart)}
        {...rest}
      />
      <div role="group" aria-label={`${field.label}: what can come next`} className="suggestions">
        {suggestions.map(({ label, line }) => (
          <button key={label} type="button" onMouseDown={(event) => event.preventDefault()} onClick={() => take(line)}>
            {label}
          </button>
        ))}
      </div>
    </div>
  );
}
