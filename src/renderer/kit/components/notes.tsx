import { List, Stack } from '@mantine/core';
import { forTrader } from '../format/wording';
import { Caution } from './layout';

/** The app's caveats about what is on screen. */
export function Notes({ notes, mt }: { notes: readonly string[]; mt?: 'xs' }) {
  const told = [...new Set(notes.map(forTrader))].filter(Boolean);
  if (told.length === 0) return null;
  return (
    <Stack gap={2} mt={mt}>
      {told.map((note) => (
        <Caution key={note} className="wraps">
          {note}
        </Caution>
      ))}
    </Stack>
  );
}

/** How a result came about, in small type. Unlike `Notes`, it warns of nothing. */
export const FinePrint = ({ label, lines }: { label?: string; lines: readonly string[] }) => (
  <List size="xs" c="dimmed" aria-label={label}>
    {lines.map((line) => (
      <List.Item key={line}>{forTrader(line)}</List.Item>
    ))}
  </List>
);
