import { Box, Drawer, Stack } from '@mantine/core';
import { IconTimeline } from '@tabler/icons-react';
import { useState } from 'react';
import { useOperation, usePages } from '../api/client';
import { Empty, Loaded, ShowMore } from '../components/states';
import { CycleEntry } from './cycle-entry';
import { TranscriptView } from './transcript-view';

export function BacktestCycles({ backtestId: backtest_id }: { backtestId: string }) {
  const query = usePages('list_backtest_cycles', { backtest_id, limit: 30 }, { refresh: 'never' });
  const [cycle_id, open] = useState<string | null>(null);
  const texts = useOperation('get_backtest_transcript', cycle_id ? { backtest_id, cycle_id } : null, {
    refresh: 'never',
  });
  return (
    <div className="panel">
      <Loaded query={query}>
        {({ pages }) =>
          pages[0]?.cycles.length === 0 ? (
            <Empty icon={IconTimeline} title="The model was never asked">
              No bar closed within the session’s hours, or the budget did not cover one cycle.
            </Empty>
          ) : (
            <Box component="ol" aria-label="Cycles" className="rows" m={0} p={0}>
              {pages
                .flatMap((page) => page.cycles)
                .map((cycle) => (
                  <CycleEntry key={cycle.id} cycle={cycle} onOpen={() => open(cycle.id)} />
                ))}
            </Box>
          )
        }
      </Loaded>
      <ShowMore query={query} />
      <Drawer opened={cycle_id !== null} onClose={() => open(null)} title="Cycle" size={680}>
        <Stack gap="md">
          {cycle_id && <Loaded query={texts}>{({ transcript }) => <TranscriptView transcript={transcript} />}</Loaded>}
        </Stack>
      </Drawer>
    </div>
  );
}
