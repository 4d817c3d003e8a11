import { Text } from '@mantine/core';
import { forTrader } from './wording';

/** The app's caveats about what is on screen. */
export function Notes({ notes }: { notes: readonly string[] }) {
  return [...new Set(notes)].map((note) => (
    <Text key={note} size="xs" c="var(--cs-warn)" style={{ overflowWrap: 'anywhere' }}>
      {forTrader(note)}
    </Text>
  ));
}
