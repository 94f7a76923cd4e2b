import type { ReactElement } from "react";
import { notices, version } from "virtual:about";
import icon from "../icon.svg";
import { useStarters } from "../project";
import { Dialog, Disclosure } from "../ui";
import "./about.css";

export function AboutDialog({ onClose }: { onClose: () => void }): ReactElement {
  const starters = useStarters();
  // A game's sample has the same authors as the game.
  const games = starters.filter(({ by }, at) => by && starters.findIndex((other) => other.by === by) === at);

  return (
    <Dialog title="About deckpress" className="about" onClose={onClose}>
      <div className="stack">
        <div className="row">
          <img src={icon} alt="" width={72} height={72} />
          <p>
            deckpress {version} makes, checks and prints game cards. It runs in this browser, needs no account, and
            sends your cards and pictures nowhere.
          </p>
        </div>
        <section className="stack tight">
          <h3>The games</h3>
          {games.map(({ id, title, by }) => (
            <p key={id}>
              <strong>{title}</strong> is by {by}.
            </p>
          ))}
        </section>
        <section>
          <h3>Licences</h3>
          {notices.map(({ title, text }) => (
            <Disclosure key={title} title={title}>
              <pre tabIndex={0}>{text}</pre>
            </Disclosure>
          ))}
        </section>
      </div>
    </Dialog>
  );
}
