import type { LucideIcon } from "lucide-react";
import { type ReactElement, type ReactNode, useId } from "react";
import { classes } from "../ui";

interface SectionProps {
  title: string;
  icon: LucideIcon;
  about?: ReactNode;
  /** Stands at the end of the title's line. */
  action?: ReactNode;
  className?: string;
  children?: ReactNode;
}

/** A titled part of a screen. */
export function Section({ title, icon: Icon, about, action, className, children }: SectionProps): ReactElement {
  const id = useId();
  return (
    <section className={classes("stack section", className)} aria-labelledby={id}>
      <div className="section-head">
        <Icon size={20} aria-hidden />
        <div className="grow">
          <h2 id={id}>{title}</h2>
          {about && <p className="muted">{about}</p>}
        </div>
        {action}
      </div>
      {children}
    </section>
  );
}
