import { type ReactElement, useEffect, useState } from "react";
import { notices, version } from "virtual:about";
import type { Starter } from "../../generated/types";
import icon from "../icon.svg";
import { report } from "../project";
import { useApp } from "../project/context";
import { Dialog, Disclosure } from "../ui";
import "./about.css";

export function AboutDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { core } = useApp();
  const [starters, setStarters] = useState<Starter[]>([]);
  useEffect(() => void core.call("starters", {}).then(setStarters, report), [core]);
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
