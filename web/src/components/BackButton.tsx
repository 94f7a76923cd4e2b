import { ArrowLeft } from "lucide-react";
import { type ReactElement, useEffect, useRef } from "react";
import { Button } from "../ui";

/** Leads out of an editor. It takes the focus from the link that opened the editor, which is gone by now. */
export function BackButton({ onClick, children }: { onClick: () => void; children: string }): ReactElement {
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (document.activeElement === document.body) button.current?.focus();
  }, []);
  return (
    <Button ref={button} variant="quiet" icon={ArrowLeft} onClick={onClick}>
      {children}
    </Button>
  );
}
