import type { ReactElement, ReactNode } from "react";
import icon from "../../icon.svg";
import "./start.css";

/** The top of the start page. It needs no core, so it also stands over the first download. */
export function Hero({ children }: { children?: ReactNode }): ReactElement {
  return (
    <header className="hero felt">
      <div className="hero-words">
        <p className="hero-brand">
          <img src={icon} alt="" width={44} height={44} />
          deckpress
        </p>
        <h1>
          Make your own <em>card game</em>
        </h1>
        <p>Invent the cards, draw the pictures and print them. It all stays on your device.</p>
      </div>
      {children}
    </header>
  );
}
