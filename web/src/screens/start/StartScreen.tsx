import { FileUp, FolderOpen, Info } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { Starter } from "../../../generated/types";
import { AboutDialog } from "../../about/AboutDialog";
import { FileButton } from "../../components/FileButton";
import { report, useStarters } from "../../project";
import { useApp } from "../../project/context";
import { canLinkFolders, listPicked, pickFolder } from "../../storage/disk";
import { Button } from "../../ui";
import { Fan } from "./Fan";
import { Hero } from "./Hero";
import { Projects } from "./Projects";

export function StartScreen(): ReactElement {
  const starters = useStarters();
  const [about, setAbout] = useState(false);
  const samples = starters.filter((starter) => starter.sample);

  return (
    <div className="start">
      <Hero>{samples[0] && <Fan starter={samples[0].id} cards={5} className="hero-hand" />}</Hero>
      <main className="start-body">
        <Projects />
        {starters.length > 0 && (
          <>
            <Starters title="Start a new game" starters={starters.filter((starter) => !starter.sample)} />
            <OwnFiles />
            <Starters title="Or look inside a finished one" starters={samples} />
          </>
        )}
      </main>
      <footer className="start-foot">
        <Button variant="quiet" size="small" icon={Info} onClick={() => setAbout(true)}>
          About deckpress
        </Button>
      </footer>
      {about && <AboutDialog onClose={() => setAbout(false)} />}
    </div>
  );
}

function Starters({ title, starters }: { title: string; starters: Starter[] }): ReactElement {
  const app = useApp();
  return (
    <section className="stack" aria-label={title}>
      <h2>{title}</h2>
      <ul className="starters">
        {starters.map(({ id, title, about, sample }) => (
          <li key={id}>
            <button
              type="button"
              className="starter"
              data-starter={id}
              onClick={() => void app.start(id).catch(report)}
            >
              <span className={sample ? "starter-picture felt" : "starter-picture"}>
                <Fan starter={id} cards={3} />
              </span>
              <strong>{title}</strong>
              <span className="muted">{about}</span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

function OwnFiles(): ReactElement {
  const app = useApp();
  const open = (files: File[]): Promise<void> => app.open(listPicked(files));
  const openFolder = async (): Promise<void> => app.openFolder(await pickFolder());
  return (
    <section className="own-files" aria-label="Open your own files">
      <div className="grow">
        <h2>Got cards already?</h2>
        <p className="muted">Drop a spreadsheet, a card file, a zip or a folder anywhere on this page.</p>
      </div>
      <div className="row wrap">
        <FileButton icon={FileUp} multiple onFiles={open}>
          Open a file
        </FileButton>
        {canLinkFolders() ? (
          <Button icon={FolderOpen} onClick={() => void openFolder().catch(report)}>
            Open a folder
          </Button>
        ) : (
          <FileButton icon={FolderOpen} folder onFiles={open}>
            Open a folder
          </FileButton>
        )}
      </div>
    </section>
  );
}
