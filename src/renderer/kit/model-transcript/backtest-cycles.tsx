import { Drawer, Stack } from '@mantine/core';
import { IconTimeline } from '@tabler/icons-react';
import { useState } from 'react';
import { useOperation, usePages } from '../api/client';
import { Paged } from '../components/paged';
import { Empty, Loaded } from '../components/states';
import { CycleEntry } from './cycle-entry';
import { TranscriptView } from './transcript-view';

export function BacktestCycles({ backtestId: backtest_id }: { backtestId: string }) {
  const query = usePages('list_backtest_cycles', { backtest_id, limit: 30 }, { refresh: 'never' });
  const [cycle_id, open] = useState<string | null>(null);
  const texts = useOperation('get_backtest_transcript', cycle_id ? { backtest_id, cycle_id } : null, {
    refresh: 'never',
  });
  const empty = (
    <Empty icon={IconTimeline} title="The model was never asked">
      No bar closed within the session’s hours, or the budget did not cover one cycle.
    </Empty>
  );
  return (
    <div className="panel">
      <Paged query={query} rowsOf={(page) => page.cycles} empty={empty}>
        {(cycles) => (
          <ol aria-label="Cycles" className="rows">
            {cycles.map((cycle) => (
              <CycleEntry key={cycle.id} cycle={cycle} onOpen={() => open(cycle.id)} />
            ))}
          </ol>
        )}
      </Paged>
      <Drawer opened={cycle_id !== null} onClose={() => open(null)} title="Cycle" size={680}>
        <Stack gap="md">
          {cycle_id && <Loaded query={texts}>{({ transcript }) => <TranscriptView transcript={transcript} />}</Loaded>}
        </Stack>
      </Drawer>
    </div>
  );
}
