import { Stack, Text } from '@mantine/core';
import { forTrader } from '../format/wording';

/** The app's caveats about what is on screen. */
export function Notes({ notes, mt }: { notes: readonly string[]; mt?: 'xs' }) {
  if (notes.length === 0) return null;
  return (
    <Stack gap={2} mt={mt}>
      {[...new Set(notes)].map((note) => (
        <Text key={note} size="xs" c="var(--cs-warn)" style={{ overflowWrap: 'anywhere' }}>
          {forTrader(note)}
        </Text>
      ))}
    </Stack>
  );
}
