import { Download, type LucideIcon, MoveHorizontal, Printer, Scissors, Sun, WalletCards } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { Button, Dialog, Prose } from "../../ui";

interface NextStepsProps {
  path: string;
  advice: string;
  onClose: () => void;
}

/** From the PDF to the table. */
export function NextSteps({ path, advice, onClose }: NextStepsProps): ReactElement {
  const done = (
    <Button variant="primary" data-autofocus onClick={onClose}>
      Got it
    </Button>
  );
  return (
    <Dialog title="Your PDF is ready" onClose={onClose} actions={done}>
      <p className="muted">Look for “{path.split("/").at(-1)}” in your downloads.</p>
      <ol className="steps">
        <Step icon={Printer} title="Print the pages">
          <Prose text={advice} />
        </Step>
        <Step icon={Scissors} title="Cut the cards out">
          Cut from mark to mark. Ask a grown-up if you use a knife.
        </Step>
        <Step icon={WalletCards} title="Play!">
          Put each card in a sleeve, in front of an old playing card, and it shuffles like a real one.
        </Step>
      </ol>
    </Dialog>
  );
}

export function TestSheetDialog({
  onDownload,
  onClose,
}: {
  onDownload: () => void;
  onClose: () => void;
}): ReactElement {
  const get = (
    <Button variant="primary" icon={Download} onClick={onDownload}>
      Get the test sheet
    </Button>
  );
  return (
    <Dialog title="Line up the backs" onClose={onClose} actions={get}>
      <p className="muted">Most printers put the second side a little off. The test sheet shows by how much.</p>
      <ol className="steps">
        <Step icon={Printer} title="Print it on both sides">
          Use one sheet of paper, at actual size.
        </Step>
        <Step icon={Sun} title="Hold it against a window">
          Find the bar that lies on its line, once across and once down.
        </Step>
        <Step icon={MoveHorizontal} title="Type in the two numbers">
          They go under “More options”, as the offset of the backs.
        </Step>
      </ol>
    </Dialog>
  );
}

function Step({ icon: Icon, title, children }: { icon: LucideIcon; title: string; children: ReactNode }): ReactElement {
  return (
    <li>
      <Icon size={28} aria-hidden />
      <div>
        <h3>{title}</h3>
        <p>{children}</p>
      </div>
    </li>
  );
}
