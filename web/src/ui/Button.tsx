import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactElement } from "react";
import { classes } from "./classes";
import "./Button.css";

export interface ButtonProps extends ComponentProps<"button"> {
  /** `primary` is the main action of a screen, and `accent` is the same on a dark ground. */
  variant?: "primary" | "accent" | "plain" | "quiet" | "danger";
  size?: "small" | "medium" | "large";
  icon?: LucideIcon;
}

export function Button({
  variant = "plain",
  size = "medium",
  icon: Icon,
  className,
  children,
  ...rest
}: ButtonProps): ReactElement {
  return (
    <button type="button" className={classes("button", variant, size, className)} {...rest}>
      {Icon && <Icon size={size === "small" ? 17 : 20} aria-hidden />}
      {children}
    </button>
  );
}

export interface IconButtonProps extends Omit<ButtonProps, "children"> {
  icon: LucideIcon;
  /** Read aloud, and shown as a tooltip. */
  label: string;
}

export function IconButton({ label, className, ...rest }: IconButtonProps): ReactElement {
  return (
    <Button variant="quiet" aria-label={label} title={label} className={classes("icon-only", className)} {...rest} />
  );
}
