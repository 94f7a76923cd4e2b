import type { File } from "../../generated/types";
import { toBlob } from "../core/files";

/** Hands a file to the browser's downloads. */
export function download({ path, bytes }: File): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(
    toBlob(bytes, path.endsWith(".pdf") ? "application/pdf" : "application/octet-stream"),
  );
  link.download = path.split("/").at(-1)!;
  link.click();
  // Safari reads the blob only once the user has answered its question.
  setTimeout(() => URL.revokeObjectURL(link.href), 5 * 60_000);
}
