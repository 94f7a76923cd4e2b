import { type ReactElement, useRef } from "react";
import { report } from "../project";
import { Button, type ButtonProps } from "../ui/Button";

interface FileButtonProps extends ButtonProps {
  /** If it throws or rejects, the reason is shown in a toast. */
  onFiles: (files: File[]) => unknown;
  accept?: string;
  multiple?: boolean;
  folder?: boolean;
  /** Opens the camera of a phone or tablet. */
  camera?: boolean;
}

/** A button that opens the device's own picker of files. */
export function FileButton({ onFiles, accept, multiple, folder, camera, ...button }: FileButtonProps): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        multiple={multiple}
        capture={camera ? "environment" : undefined}
        {...(folder && { webkitdirectory: "" })}
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          // Emptied, so that the same file can be picked again.
          currentTarget.value = "";
          if (files.length > 0) Promise.resolve(files).then(onFiles).catch(report);
        }}
      />
    </>
  );
}
