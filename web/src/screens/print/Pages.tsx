import { ChevronLeft, ChevronRight } from "lucide-react";
import { type CSSProperties, type ReactElement, useState } from "react";
import type { Page } from "../../../generated/types";
import { CardFace } from "../../components";
import { href, navigate, useRoute } from "../../project";
import { Button, Dialog } from "../../ui";

/** How many pages are shown at first, and with each "Show more". */
const BATCH = 24;

/** The pages as they will be printed. A tap shows one large. */
export function Pages({ pages }: { pages: Page[] }): ReactElement {
  const [shown, setShown] = useState(BATCH);
  const enlarged = Number(useRoute().params.page);
  const page = pages[enlarged - 1];
  const aspect = { "--aspect": pages[0]!.width / pages[0]!.height } as CSSProperties;
  const turn = (by: number): void =>
    pages[enlarged - 1 + by] && navigate({ params: { page: String(enlarged + by) } }, { replace: true });
  return (
    <>
      <section className="print-pages felt" aria-label="Pages" style={aspect}>
        {pages.slice(0, shown).map((page, at) => (
          <a key={at} href={href({ params: { page: String(at + 1) } })}>
            <CardFace face={page.face} size={page} alt="" />
            Page {at + 1}
          </a>
        ))}
        {pages.length > shown && (
          <Button onClick={() => setShown(shown + BATCH)}>Show more ({pages.length - shown} left)</Button>
        )}
      </section>
      {page && (
        <Dialog
          title={`Page ${enlarged} of ${pages.length}`}
          size="large"
          onClose={() => navigate({}, { replace: true })}
          actions={
            <>
              <Button icon={ChevronLeft} aria-disabled={enlarged === 1} onClick={() => turn(-1)}>
                Previous
              </Button>
              <Button icon={ChevronRight} aria-disabled={enlarged === pages.length} onClick={() => turn(1)}>
                Next
              </Button>
            </>
          }
        >
          <div tabIndex={0}>
            <CardFace face={page.face} size={page} alt={`Page ${enlarged}`} urgent />
          </div>
        </Dialog>
      )}
    </>
  );
}
