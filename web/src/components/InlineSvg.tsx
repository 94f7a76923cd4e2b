import morphdom from "morphdom";
import { type ReactElement, useEffect, useLayoutEffect, useRef, useState } from "react";
import { decoded } from "../library/assets";

const PICTURE = / href="data:(image\/\w+);base64,([^"]*)"/g;

/** Blob URLs for the pictures inside an SVG. A short URL is far quicker to parse than a whole picture. */
class Pictures {
  private urls = new Map<string, string>();

  /** The SVG with links in place of its pictures. Links that it does not use are given up. */
  link(svg: string): string {
    const used = new Map<string, string>();
    const linked = svg.replace(PICTURE, (_, type: string, base64: string) => {
      const url =
        used.get(base64) ?? this.urls.get(base64) ?? URL.createObjectURL(new Blob([decoded(base64)], { type }));
      used.set(base64, url);
      return ` href="${url}"`;
    });
    for (const [base64, url] of this.urls) if (!used.has(base64)) URL.revokeObjectURL(url);
    this.urls = used;
    return linked;
  }
}

/**
 * An SVG from the core that changes in place, which is quicker than loading it as a new picture.
 * It has a shadow root, since every face uses the same ids.
 */
export function InlineSvg({ svg, label }: { svg: string; label: string }): ReactElement {
  const ref = useRef<HTMLSpanElement>(null);
  const [pictures] = useState(() => new Pictures());
  useEffect(() => () => void pictures.link(""), [pictures]);
  useLayoutEffect(() => {
    const root = ref.current!.shadowRoot ?? ref.current!.attachShadow({ mode: "open" });
    const next = new DOMParser().parseFromString(pictures.link(svg), "image/svg+xml").documentElement;
    next.setAttribute("style", "display: block; width: 100%; height: 100%");
    next.setAttribute("aria-hidden", "true");
    if (root.firstChild) morphdom(root.firstChild, next, { onBeforeElUpdated: (old, now) => !old.isEqualNode(now) });
    else root.append(next);
  }, [svg, pictures]);
  return <span ref={ref} role="img" aria-label={label} />;
}
