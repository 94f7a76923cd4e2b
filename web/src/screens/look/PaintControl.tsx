import { Minus, Plus } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { ControlProps } from "../../components";
import { ColorPicker, IconButton, Segmented, useDraft } from "../../ui";
import { type Paint, asSort, clearness, readPaint, solid, withClearness, writePaint } from "./paint";

const SORTS = [
  { value: "plain", label: "Plain" },
  { value: "gradient", label: "Gradient" },
  { value: "glow", label: "Glow" },
] as const;

const MOST_COLORS = 5;

/** A colour, or a gradient whose colours are chosen one at a time. Each colour can be see-through. */
export function PaintControl({ field, value, onChange, id }: ControlProps): ReactElement {
  const { label, optional } = field;
  const draft = useDraft(value, onChange);
  const paint = readPaint(draft.value);
  const { sort, colors } = paint;
  const [chosen, setChosen] = useState(0);
  const at = Math.max(0, Math.min(chosen, colors.length - 1));
  const color = colors[at] ?? "";
  const set = (paint: Paint): void => draft.set(writePaint(paint));
  const setColor = (color: string): void => set({ sort, colors: colors.toSpliced(at, 1, color) });

  return (
    <div role="group" aria-label={label} id={id} className="paint">
      <Segmented label="Sort of colour" options={SORTS} value={sort} onChange={(to) => set(asSort(paint, to))} />
      {sort !== "plain" && (
        <div className="row">
          <div className="grow stops" style={{ "--stops": `linear-gradient(90deg, ${colors.join(", ")})` }}>
            {colors.map((color, index) => (
              <button
                key={index}
                type="button"
                aria-label={`Colour ${index + 1}`}
                aria-pressed={index === at}
                style={{ "--stops": `linear-gradient(${color}, ${color})` }}
                onClick={() => setChosen(index)}
              />
            ))}
          </div>
          {colors.length > 2 && (
            <IconButton
              icon={Minus}
              size="small"
              label="Take this colour out"
              onClick={() => set({ sort, colors: colors.toSpliced(at, 1) })}
            />
          )}
          {colors.length < MOST_COLORS && (
            <IconButton
              icon={Plus}
              size="small"
              label="One more colour"
              onClick={() => {
                set({ sort, colors: colors.toSpliced(at, 0, color) });
                setChosen(at + 1);
              }}
            />
          )}
        </div>
      )}
      <ColorPicker
        label={sort === "plain" ? "Colours" : `Colours for colour ${at + 1}`}
        value={solid(color)}
        none={optional && sort === "plain" ? (field.default ? "Automatic" : "None") : undefined}
        // A colour that is picked for one that cannot be seen should show.
        onChange={(picked) => setColor(picked && withClearness(picked, clearness(color) % 100))}
      />
      {color && (
        <label className="row slider">
          See-through
          <input
            type="range"
            className="grow"
            step={5}
            value={clearness(color)}
            onChange={({ target }) => setColor(withClearness(color, target.valueAsNumber))}
          />
        </label>
      )}
    </div>
  );
}
