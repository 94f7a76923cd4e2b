import { ChevronRight, EyeOff } from "lucide-react";
import { type ReactElement, useEffect, useRef, useState } from "react";
import { classes } from "../../ui";
import { type Layer, ancestry, iconOf, isUnseen } from "./layers";

interface LayerListProps {
  layers: readonly Layer[];
  selected: Layer | null;
  onSelect: (layer: Layer) => void;
}

/** All elements, with the top one first. A group opens when something in it is selected. */
export function LayerList({ layers, selected, onSelect }: LayerListProps): ReactElement {
  const [open, setOpen] = useState(() => new Set(layers.filter((it) => it.depth === 0).map((it) => it.key)));
  const [revealed, setRevealed] = useState<string | undefined>(undefined);
  if (revealed !== selected?.key) {
    setRevealed(selected?.key);
    setOpen(new Set([...open, ...ancestry(selected?.parent ?? null).map((layer) => layer.key)]));
  }
  const current = useRef<HTMLLIElement>(null);
  useEffect(() => {
    current.current?.scrollIntoView({ block: "nearest" });
  }, [revealed]);
  const toggle = (key: string): void =>
    setOpen(new Set(open.has(key) ? [...open].filter((other) => other !== key) : [...open, key]));

  return (
    <ul className="layers" aria-label="Layers">
      {layers
        .filter((layer) => ancestry(layer.parent).every(({ key }) => open.has(key)))
        .map((layer) => {
          const { key, label, element, depth } = layer;
          const Icon = iconOf(element.type);
          const fill = element.form.values.fill ?? "";
          const chosen = key === selected?.key;
          return (
            <li
              key={key}
              ref={chosen ? current : null}
              className={classes(chosen && "chosen")}
              style={{ "--depth": depth }}
            >
              <button type="button" className="grow" aria-pressed={chosen} onClick={() => onSelect(layer)}>
                <Icon size={17} fill={/^#/.test(fill) ? fill : "none"} aria-hidden />
                <span className="ellipsis grow">{label}</span>
                {isUnseen(element) && <EyeOff size={15} role="img" aria-label="Not on this card" />}
              </button>
              {element.children.length > 0 && (
                <button
                  type="button"
                  className="fold"
                  aria-label={`What is in ${label}`}
                  aria-expanded={open.has(key)}
                  onClick={() => toggle(key)}
                >
                  <ChevronRight size={17} aria-hidden />
                </button>
              )}
            </li>
          );
        })}
    </ul>
  );
}
