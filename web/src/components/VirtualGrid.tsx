import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactElement, type ReactNode, useEffect, useLayoutEffect, useState } from "react";
import { useView } from "../project";
import { classes } from "../ui";
import "./components.css";

interface VirtualGridProps {
  label: string;
  count: number;
  /** The least width of a tile in pixels, for a grid of this width. */
  tileWidth: (gridWidth: number) => number;
  /** The height in pixels of what stands under each card. */
  caption?: number;
  gap?: number;
  /** The index of a tile to bring into sight. */
  reveal?: number;
  className?: string;
  /** Gives the tile at an index, with a key. */
  children: (index: number) => ReactNode;
}

/** A scrolling grid of card-shaped tiles. Only the rows near the screen exist, so thousands are no burden. */
export function VirtualGrid(props: VirtualGridProps): ReactElement {
  const { label, count, tileWidth, caption = 0, gap = 16, reveal = -1, className, children } = props;
  const aspect = useView((view) => view.game.height / view.game.width);
  const [scroller, setScroller] = useState<HTMLElement | null>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0));
    if (scroller) observer.observe(scroller);
    return () => observer.disconnect();
  }, [scroller]);

  const columns = Math.max(1, Math.floor((width + gap) / (tileWidth(width) + gap)));
  const rowHeight = ((width + gap) / columns - gap) * aspect + caption + gap;
  const rows = useVirtualizer({
    count: width > 0 ? Math.ceil(count / columns) : 0,
    getScrollElement: () => scroller,
    estimateSize: () => rowHeight,
    overscan: 1,
    scrollPaddingStart: gap,
    scrollPaddingEnd: -gap,
  });
  useLayoutEffect(() => rows.measure(), [rows, rowHeight]);
  const revealed = width > 0 && reveal >= 0 ? Math.floor(reveal / columns) : null;
  useEffect(() => {
    if (revealed !== null) rows.scrollToIndex(revealed);
  }, [rows, revealed]);

  const shown = rows.getVirtualItems();
  const first = shown[0]?.index ?? 0;
  const length = Math.min(count - first * columns, shown.length * columns);
  return (
    <section ref={setScroller} aria-label={label} className={classes("virtual-grid", className)}>
      <div
        style={{
          height: rows.getTotalSize(),
          paddingTop: first * rowHeight,
          gap,
          gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))`,
          gridAutoRows: rowHeight - gap,
        }}
      >
        {Array.from({ length }, (_, at) => children(first * columns + at))}
      </div>
    </section>
  );
}
