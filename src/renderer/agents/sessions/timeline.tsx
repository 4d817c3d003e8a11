import { Drawer, SimpleGrid } from '@mantine/core';
import { IconTimeline } from '@tabler/icons-react';
import { useState } from 'react';
import type { AutopilotSettings } from '#shared/autopilot';
import type { SessionView } from '#shared/catalogue/sessions';
import { usePages } from '../../kit/api/client';
import { Stat } from '../../kit/components/figures';
import { Empty, Loaded, ShowMore } from '../../kit/components/states';
import { formatCost, UNKNOWN } from '../../kit/format/figures';
import { CycleEntry } from '../../kit/model-transcript/cycle-entry';
import { CycleDetail } from './cycle-detail';

export function Timeline({ session, settings }: { session: SessionView; settings: AutopilotSettings }) {
  const query = usePages('list_cycles', { session_id: session.id, limit: 20 });
  const [openedId, setOpenedId] = useState<string | null>(null);
  return (
    <>
      <Loaded query={query}>
        {({ pages }) => {
          const cycles = pages.flatMap((page) => page.cycles);
          const today = pages[0]?.today;
          if (!today || cycles.length === 0) {
            return (
              <Empty icon={IconTimeline} title="No cycles yet">
                {session.state === 'created' && 'Start the session. '}Each time that it wakes, what it saw, what it
                concluded and what happened appear here.
              </Empty>
            );
          }
          return (
            <div className="rows">
              <SimpleGrid cols={3} px="md" py="sm">
                <Stat label="Cycles today" size="sm">
                  {today.cycles} of {settings.max_cycles_per_day}
                </Stat>
                <Stat label="Model cost today" size="sm">
                  {formatCost(today.cycles === 0 ? 0 : today.cost_usd)} of {formatCost(settings.daily_budget_usd)}
                </Stat>
                <Stat label="Last model" size="sm">
                  {cycles.find(({ model }) => model)?.model ?? UNKNOWN}
                </Stat>
              </SimpleGrid>
              <ol aria-label="Cycles" className="rows">
                {cycles.map((cycle) => (
                  <CycleEntry key={cycle.id} cycle={cycle} onOpen={() => setOpenedId(cycle.id)} />
                ))}
              </ol>
            </div>
          );
        }}
      </Loaded>
      <ShowMore query={query} />
      <Drawer opened={openedId !== null} onClose={() => setOpenedId(null)} title="Cycle" size={680}>
        {openedId && <CycleDetail cycleId={openedId} />}
      </Drawer>
    </>
  );
}
