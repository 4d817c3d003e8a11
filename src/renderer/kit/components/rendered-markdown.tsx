import { Text, Typography } from '@mantine/core';
import type { ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';

function Heading({ children }: { children?: ReactNode }) {
  return (
    <Text fw={600} size="md" mt="xs" mb={4}>
      {children}
    </Text>
  );
}

/** Raw HTML is shown as text. A link shows its address and leads nowhere, and an image is never fetched. */
const INERT: Components = {
  a: ({ children, href }) => (
    <span>
      {children}
      {href && href !== children && (
        <Text span inherit c="dimmed">
          {` (${href})`}
        </Text>
      )}
    </span>
  ),
  img: ({ alt }) => <Text span inherit c="dimmed">{`[Image not shown${alt ? `: ${alt}` : ''}]`}</Text>,
  input: ({ checked }) => <span>{checked ? '☑' : '☐'}</span>,
  pre: ({ children }) => <pre style={{ whiteSpace: 'pre-wrap' }}>{children}</pre>,
  // Authored text must not outrank the screen's own headings.
  h1: Heading,
  h2: Heading,
  h3: Heading,
};

export default function RenderedMarkdown({ children }: { children: string }) {
  return (
    <Typography fz="sm" className="markdown">
      <ReactMarkdown remarkPlugins={[remarkGfm]} components={INERT}>
        {children}
      </ReactMarkdown>
    </Typography>
  );
}
