import { Ellipsis, type LucideIcon } from "lucide-react";
import { type KeyboardEvent, type ReactElement, useId, useRef, useState } from "react";
import { Button, type ButtonProps, IconButton } from "./Button";
import { classes } from "./classes";
import "./overlays.css";

export interface MenuItem {
  label: string;
  /** A second, smaller line. */
  hint?: string;
  icon?: LucideIcon;
  danger?: boolean;
  disabled?: boolean;
  onSelect: () => unknown;
}

interface MenuProps extends Omit<ButtonProps, "onSelect"> {
  label: string;
  items: readonly MenuItem[];
}

const MARGIN = 8;

/** A button that opens a list of actions. With no children, it shows only its icon: three dots. */
export function Menu({ label, items, icon, children, ...button }: MenuProps): ReactElement {
  const id = useId();
  const trigger = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(false);
  const choices = (): HTMLElement[] => [...(list.current?.querySelectorAll<HTMLElement>("button:enabled") ?? [])];

  /** Puts the list under its button, or above it if there is no room, and inside the window. */
  function place(): void {
    if (!trigger.current || !list.current) return;
    const anchor = trigger.current.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height, style } = list.current;
    const left = anchor.left + width + MARGIN > innerWidth ? anchor.right - width : anchor.left;
    const top =
      anchor.bottom + height + 2 * MARGIN > innerHeight ? anchor.top - height - MARGIN : anchor.bottom + MARGIN;
    style.left = `${Math.max(MARGIN, left)}px`;
    style.top = `${Math.max(MARGIN, top)}px`;
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Tab") list.current?.hidePopover();
    const all = choices();
    const at = all.findIndex((choice) => choice === document.activeElement);
    const next = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    all.at(next % all.length)?.focus();
  }

  const opener = {
    ref: trigger,
    popoverTarget: id,
    "aria-haspopup": "menu",
    "aria-expanded": open,
    ...button,
  } as const;
  return (
    <>
      {children ? (
        <Button icon={icon} {...opener}>
          {children}
        </Button>
      ) : (
        <IconButton icon={icon ?? Ellipsis} label={label} {...opener} />
      )}
      <div
        ref={list}
        id={id}
        popover="auto"
        role="menu"
        aria-label={label}
        className={classes("menu", open && "placed")}
        onKeyDown={onKeyDown}
        onToggle={(event) => {
          setOpen(event.newState === "open");
          if (event.newState !== "open") return;
          place();
          choices()[0]?.focus({ preventScroll: true });
        }}
      >
        {items.map(({ label, hint, icon: Icon, danger, disabled, onSelect }, index) => (
          <button
            key={index}
            type="button"
            role="menuitem"
            tabIndex={-1}
            className={classes(danger && "danger")}
            disabled={disabled}
            onClick={() => {
              list.current?.hidePopover();
              onSelect();
            }}
          >
            {Icon && <Icon size={19} aria-hidden />}
            <span>
              {label}
              {hint && <small>{hint}</small>}
            </span>
          </button>
        ))}
      </div>
    </>
  );
}
