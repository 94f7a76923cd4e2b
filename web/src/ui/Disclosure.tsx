import { ChevronRight } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import "./feedback.css";

interface DisclosureProps {
  title: string;
  /** Opens it, as when it holds a problem. It then stays open until the user closes it. */
  reveal?: boolean;
  children: ReactNode;
}

/** A part of a form that is folded away until it is wanted. */
export function Disclosure({ title, reveal = false, children }: DisclosureProps): ReactElement {
  const [open, setOpen] = useState(reveal);
  const [revealed, setRevealed] = useState(reveal);
  if (reveal !== revealed) {
    setRevealed(reveal);
    if (reveal) setOpen(true);
  }
  return (
    <details className="disclosure" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <ChevronRight size={18} aria-hidden />
        {title}
      </summary>
      {open && children}
    </details>
  );
}
