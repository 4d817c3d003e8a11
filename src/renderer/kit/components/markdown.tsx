import { Box, Loader } from '@mantine/core';
import { lazy, Suspense } from 'react';

const Rendered = lazy(() => import('./rendered-markdown'));

/** Markdown from the trader or an agent. It can run nothing and load nothing. */
export function Markdown({ children }: { children: string }) {
  return (
    <Suspense fallback={<Loader size="xs" role="status" aria-label="Loading" />}>
      <Rendered>{children}</Rendered>
    </Suspense>
  );
}

/** A model's report, set apart from what the app computed. */
export function QuotedMarkdown({ children }: { children: string }) {
  return (
    <Box pl={10} style={{ borderLeft: '2px solid var(--cs-accent)' }}>
      <Markdown>{children}</Markdown>
    </Box>
  );
}
