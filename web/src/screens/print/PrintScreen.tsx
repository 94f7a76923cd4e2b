import { Download, Layers, Printer, Ruler, Share2 } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { Sheets } from "../../../generated/types";
import { Following, Waiting } from "../../components";
import { ProblemList } from "../../components/ProblemList";
import { navigate, useActions, useCall, useRoute } from "../../project";
import { useSession } from "../../project/context";
import { download } from "../../storage/download";
import { Button, count, EmptyState, Notice, Prose } from "../../ui";
import { ExportDialog } from "./ExportDialog";
import { JobDialog, useJob } from "./Job";
import { NextSteps, TestSheetDialog } from "./NextSteps";
import { Options } from "./Options";
import { Pages } from "./Pages";
import "./print.css";

export function PrintScreen(): ReactElement {
  const { data: sheets, error, loading } = useCall("sheets", {});
  if (!sheets) return <Waiting error={error} />;
  return (
    <Following loading={loading}>
      <Print sheets={sheets} />
    </Following>
  );
}

function Print({ sheets }: { sheets: Sheets }): ReactElement {
  const session = useSession();
  const { params } = useRoute();
  const { job, run } = useJob();
  const [printed, setPrinted] = useState<{ path: string; advice: string } | null>(null);
  const { form, pages, cards, errors, advice } = sheets;
  const close = (): void => navigate({}, { replace: true });

  async function makePdf(): Promise<void> {
    const made = await run("Making your PDF", "pdf", { name: session.name });
    if (!made) return;
    download(made.pdf);
    setPrinted({ path: made.pdf.path, advice });
    if (made.record) await session.store.keep([made.record]);
  }

  async function makeTestSheet(): Promise<void> {
    const made = await run("Making the test sheet", "calibration", {});
    if (made) download(made);
  }

  return (
    <div className="print">
      <div className="print-go">
        <div className="grow">
          <h2>{pages.length > 0 ? "Ready to print" : errors.length > 0 ? "Not ready yet" : "Nothing to print"}</h2>
          <p className="muted" role="status">
            {pages.length > 0 && `${count(cards, "card")} on ${count(pages.length, "page")}`}
            {errors.length > 0 && `${count(errors.length, "problem")} to mend`}
          </p>
        </div>
        <Button variant="accent" size="large" icon={Download} disabled={!pages[0]} onClick={() => void makePdf()}>
          Get the PDF
        </Button>
      </div>

      {pages.length > 0 ? <Pages pages={pages} /> : <NoPages sheets={sheets} />}

      <Options form={form} />
      <div className="print-others">
        <Button icon={Ruler} onClick={() => navigate({ params: { show: "test" } })}>
          Test sheet
        </Button>
        <Button icon={Share2} onClick={() => navigate({ params: { show: "export" } })}>
          Other formats
        </Button>
      </div>

      {params.show === "test" && <TestSheetDialog onDownload={() => void makeTestSheet()} onClose={close} />}
      {params.show === "export" && <ExportDialog run={run} onClose={close} />}
      {printed && <NextSteps {...printed} onClose={() => setPrinted(null)} />}
      {job && <JobDialog job={job} />}
    </div>
  );
}

function NoPages({ sheets: { errors, forcible, skippable, form, advice } }: { sheets: Sheets }): ReactElement {
  const { edit } = useActions();
  if (errors.length === 0) {
    const toCards = (
      <Button variant="primary" icon={Layers} onClick={() => navigate({ screen: "cards" })}>
        Go to your cards
      </Button>
    );
    return (
      <div className="print-stopped">
        <EmptyState icon={Printer} title="No cards to print" actions={toCards}>
          <Prose text={advice || "Make a card, and its sheet shows here."} />
        </EmptyState>
      </div>
    );
  }
  const turnOn = (key: string, label: string): ReactElement => (
    <Button size="small" icon={Printer} onClick={() => void edit({ op: "set", target: form.id, key, value: "yes" })}>
      {label}
    </Button>
  );
  const ways = (
    <>
      {forcible && turnOn("force", "Print them anyway")}
      {skippable && turnOn("skip-broken", "Print the other cards")}
    </>
  );
  return (
    <section className="print-stopped" aria-label="Problems" tabIndex={0}>
      <div className="stack">
        <h2>Mend {errors.length === 1 ? "this" : "these"} first</h2>
        <ProblemList problems={errors} />
        {(forcible || skippable) && <Notice actions={ways}>You can also print now, and mend things later.</Notice>}
      </div>
    </section>
  );
}
