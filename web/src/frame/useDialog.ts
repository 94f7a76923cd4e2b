import { useEffect, useState } from "react";

/** Which dialog is open. The browser's Back and Forward close it, since the page beneath it changes. */
export function useDialog<Name>(): [open: Name | null, setOpen: (name: Name | null) => void] {
  const [open, setOpen] = useState<Name | null>(null);
  useEffect(() => {
    const control = new AbortController();
    addEventListener("popstate", () => setOpen(null), control);
    return () => control.abort();
  }, []);
  return [open, setOpen];
}
