import { CircleAlert, X } from "lucide-react";
import { type ReactElement, useEffect, useRef, useState, useSyncExternalStore } from "react";
import { Button, IconButton } from "./Button";
import { Prose } from "./Prose";
import { classes } from "./classes";
import { type Toast, currentToast, dismissToast, subscribeToToasts } from "./toast";
import "./overlays.css";

const SHOWN_FOR_MS = 8000;

/** Shows what `toast` says. Render it once. `--toast-bottom` lifts it over a bar of tabs. */
export function Toasts(): ReactElement {
  const toast = useSyncExternalStore(subscribeToToasts, currentToast);
  return <div role="status">{toast && <ToastView key={toast.message} toast={toast} />}</div>;
}

function ToastView({ toast }: { toast: Toast }): ReactElement {
  const { message, tone, action } = toast;
  const ref = useRef<HTMLDivElement>(null);
  const [inUse, setInUse] = useState(false);
  // As a popover it lies above an open dialog.
  useEffect(() => {
    ref.current?.togglePopover(true);
  }, []);
  useEffect(() => {
    if (inUse || toast.tone === "error") return;
    const timer = setTimeout(dismissToast, SHOWN_FOR_MS);
    return () => clearTimeout(timer);
  }, [toast, inUse]);
  return (
    <div
      ref={ref}
      popover="manual"
      className={classes("toast", tone)}
      onPointerEnter={() => setInUse(true)}
      onPointerLeave={() => setInUse(false)}
      onFocus={() => setInUse(true)}
      onBlur={() => setInUse(false)}
    >
      {tone === "error" && <CircleAlert aria-hidden />}
      <p className="grow">
        <Prose text={message} />
      </p>
      {action && (
        <Button
          variant="accent"
          size="small"
          onClick={() => {
            dismissToast();
            action.run();
          }}
        >
          {action.label}
        </Button>
      )}
      <IconButton icon={X} label="Dismiss" size="small" onClick={dismissToast} />
    </div>
  );
}
