import { X } from "lucide-react";
import { type ReactElement, type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { IconButton } from "./Button";
import { classes } from "./classes";
import "./overlays.css";

interface DialogProps {
  title: string;
  onClose: () => void;
  /** Buttons along the bottom, with the main one last. */
  actions?: ReactNode;
  size?: "small" | "medium" | "large";
  className?: string;
  children: ReactNode;
}

/**
 * A modal dialog, which on a phone is a sheet from the bottom. It is open for as long as it is
 * rendered. The focus starts on the element marked `data-autofocus`, and goes back afterwards.
 */
export function Dialog({ title, onClose, actions, size = "medium", className, children }: DialogProps): ReactElement {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>("[data-autofocus]")?.focus();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      className={classes("dialog", size, className)}
      aria-labelledby={titleId}
      onCancel={(event) => {
        // A file input inside sends `cancel` too, when its picker is closed.
        if (event.target !== event.currentTarget) return;
        event.preventDefault();
        onClose();
      }}
      onMouseDown={(event) => {
        if (event.target === event.currentTarget) onClose();
      }}
    >
      <div className="dialog-head">
        <h2 id={titleId}>{title}</h2>
        <IconButton icon={X} label="Close" onClick={onClose} />
      </div>
      <div className="dialog-body">{children}</div>
      {actions && <div className="dialog-actions">{actions}</div>}
    </dialog>
  );
}
