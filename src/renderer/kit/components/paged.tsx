import type { ComponentProps, ReactNode } from 'react';
import { Loaded, ShowMore } from './states';

interface Props<Page, Row> {
  query: ComponentProps<typeof Loaded<{ pages: Page[] }>>['query'] & ComponentProps<typeof ShowMore>['query'];
  rowsOf(page: Page): Row[];
  empty: ReactNode;
  children(rows: Row[]): ReactNode;
  /** For rows that read their own next page as they are scrolled. */
  endless?: boolean;
}

/** A list that is read page by page, in each of its states. */
export function Paged<Page, Row>({ query, rowsOf, empty, children, endless }: Props<Page, Row>) {
  return (
    <>
      <Loaded query={query}>
        {({ pages }) => {
          const rows = pages.flatMap(rowsOf);
          return rows.length === 0 && !query.hasNextPage ? empty : children(rows);
        }}
      </Loaded>
      {!endless && <ShowMore query={query} />}
    </>
  );
}
