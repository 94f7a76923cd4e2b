import { ImageOff } from "lucide-react";
import { type ReactElement, useEffect, useState } from "react";
import { useSelector, useStore } from "../../project/context";
import { pictureBlob } from "./prepare";

/** A picture among the project's files. */
export function Thumbnail({ path, alt = "" }: { path: string; alt?: string }): ReactElement | null {
  const bytes = useSelector(useStore(), (state) => state.files.get(path));
  const [url, setUrl] = useState<string | null>();
  useEffect(() => {
    const made = bytes ? URL.createObjectURL(pictureBlob({ path, bytes })) : null;
    setUrl(made);
    // Not at once: the browser may not have read it yet.
    return () => void setTimeout(() => made && URL.revokeObjectURL(made), 10_000);
  }, [path, bytes]);
  if (url === null) return <ImageOff aria-hidden />;
  return url ? <img src={url} alt={alt} draggable={false} onError={() => setUrl(null)} /> : null;
}
