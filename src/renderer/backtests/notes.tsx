import { Stack, Text } from '@mantine/core';

/** What to keep in mind when reading a run's figures. */
export const Notes = ({ notes }: { notes: string[] }) =>
  notes.length > 0 && (
    <Stack gap={2} mt="xs">
      {notes.map((note) => (
        <Text key={note} size="xs" c="var(--cs-warn)">
          {note}
        </Text>
      ))}
    </Stack>
  );
