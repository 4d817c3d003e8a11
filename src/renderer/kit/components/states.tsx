import { Alert, Button, Center, Loader, Stack, Text, ThemeIcon } from '@mantine/core';
import { type Icon, IconAlertTriangle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { forTrader } from '../format/wording';
import { Muted } from './layout';

/** Shows an error or a text, and nothing for none. */
export function Problem({ children }: { children: ReactNode | Error }) {
  if (!children) return null;
  const shown = children instanceof Error ? children.message : children;
  return (
    <Alert color="red" icon={<IconAlertTriangle size={16} />} p="xs" style={{ overflowWrap: 'anywhere' }}>
      {typeof shown === 'string' ? forTrader(shown) : shown}
    </Alert>
  );
}

export function Loading() {
  return (
    <Center p="xl" role="status" aria-label="Loading">
      <Loader size="sm" />
    </Center>
  );
}

interface LoadedProps<T> {
  query: { data: T | undefined; error: Error | null; refetch(): unknown };
  children(data: T): ReactNode;
}

/** Shows a query's loading and error states. An error hides old figures, which would otherwise pass for current. */
export function Loaded<T>({ query, children }: LoadedProps<T>) {
  if (query.error) {
    return (
      <Stack p="md" gap="xs" align="flex-start">
        <Problem>{query.error}</Problem>
        <Button variant="default" onClick={() => query.refetch()}>
          Try again
        </Button>
      </Stack>
    );
  }
  if (query.data !== undefined) return children(query.data);
  return <Loading />;
}

interface EmptyProps {
  icon: Icon;
  title: string;
  children: ReactNode;
  action?: ReactNode;
}

export function Empty({ icon: Picture, title, children, action }: EmptyProps) {
  return (
    <Stack align="center" gap={6} px="md" py="xl" ta="center">
      <ThemeIcon variant="light" color="gray" size={38} radius="xl">
        <Picture size={20} stroke={1.6} />
      </ThemeIcon>
      <Text fw={600}>{title}</Text>
      <Muted maw={380} mb={4} style={{ textWrap: 'pretty' }}>
        {children}
      </Muted>
      {action}
    </Stack>
  );
}

export function ShowMore({
  query,
}: {
  query: { hasNextPage: boolean; isFetchingNextPage: boolean; fetchNextPage(): unknown };
}) {
  if (!query.hasNextPage) return null;
  return (
    <Center p="xs">
      <Button variant="subtle" loading={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
        Show more
      </Button>
    </Center>
  );
}
