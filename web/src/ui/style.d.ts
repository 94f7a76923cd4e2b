import "react";

declare module "react" {
  /** Lets `style` set a CSS variable. */
  interface CSSProperties {
    [variable: `--${string}`]: string | number | undefined;
  }
}
