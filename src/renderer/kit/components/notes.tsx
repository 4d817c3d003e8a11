import { Stack } from '@mantine/core';
import { forTrader } from '../format/wording';
import { Caution } from './layout';

/** The app's caveats about what is on screen. */
export function Notes({ notes, mt }: { notes: readonly string[]; mt?: 'xs' }) {
  if (notes.length === 0) return null;
  return (
    <Stack gap={2} mt={mt}>
      {[...new Set(notes)].map((note) => (
        <Caution key={note} className="wraps">
          {forTrader(note)}
        </Caution>
      ))}
    </Stack>
  );
}
