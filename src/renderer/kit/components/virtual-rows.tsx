import { Box, Center, Loader } from '@mantine/core';
import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useEffect, useMemo, useRef } from 'react';

const ROWS_AHEAD = 20;

interface Props<Row> {
  label: string;
  rows: readonly Row[];
  keyOf(row: Row): string | number;
  children(row: Row): ReactNode;
  /** A first guess; each row is measured once it is drawn. */
  rowHeight: number;
  /** How much of the window's height the rest of the screen takes. */
  chrome: number;
  query: { hasNextPage: boolean; isFetching: boolean; fetchNextPage(): unknown };
}

/** Scrolling renders the list in every frame, and must not render again the rows that stay in view. */
function Drawn<Row>({ row, draw }: { row: Row; draw(row: Row): ReactNode }) {
  return useMemo(() => draw(row), [row, draw]);
}

/** A list of any length. Only the rows in view are drawn, and the next page is read as its end comes near. */
export function VirtualRows<Row>({ label, rows, keyOf, children, rowHeight, chrome, query }: Props<Row>) {
  const scroller = useRef<HTMLElement>(null);
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    getItemKey: (index) => keyOf(rows[index] as Row),
    overscan: 6,
  });
  const items = virtual.getVirtualItems();
  const wantsMore = query.hasNextPage && !query.isFetching && (items.at(-1)?.index ?? 0) >= rows.length - ROWS_AHEAD;

  useEffect(() => {
    if (wantsMore) query.fetchNextPage();
  });

  return (
    <Box
      component="section"
      ref={scroller}
      tabIndex={0}
      aria-label={`${label}, scrollable`}
      mah={`max(240px, 100vh - ${chrome}px)`}
      style={{ overflowY: 'auto' }}
    >
      <ul
        className="rows"
        aria-label={label}
        style={{ position: 'relative', height: virtual.getTotalSize(), margin: 0, listStyle: 'none' }}
      >
        {items.map(({ key, index, start }) => (
          <li
            key={key}
            ref={virtual.measureElement}
            data-index={index}
            style={{ position: 'absolute', top: start, left: 0, right: 0 }}
          >
            <Drawn row={rows[index] as Row} draw={children} />
          </li>
        ))}
      </ul>
      {query.hasNextPage && (
        <Center p="xs">
          <Loader size="xs" type="dots" />
        </Center>
      )}
    </Box>
  );
}
