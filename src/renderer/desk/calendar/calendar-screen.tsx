import { Box, Button, Group, MultiSelect } from '@mantine/core';
import { IconCalendarEvent, IconChevronLeft, IconChevronRight } from '@tabler/icons-react';
import { useState } from 'react';
import { FEED_CURRENCIES } from '#shared/news-currencies';
import { DAY_MS, toIso } from '#shared/units';
import { usePages } from '../../kit/api/client';
import { IconButton } from '../../kit/components/icon-button';
import { Screen, Strong } from '../../kit/components/layout';
import { Segments } from '../../kit/components/picker';
import { Empty, Loaded, Problem, ShowMore } from '../../kit/components/states';
import { formatNewsWeek } from '../../kit/format/times';
import { choose, useChoice, useChosen } from '../../kit/state/choices';
import { useAccount } from '../../kit/state/desk';
import { EventTable } from './event-table';
import { FeedStatus } from './feed-status';
import { ImportDialog } from './import-dialog';

const FLOORS = { holiday: 'All', medium: 'Medium and high', high: 'High' };

export function CalendarScreen() {
  const account = useAccount();
  const [weekOf, setWeekOf] = useState<string>();
  const floor = useChoice('calendar.impact', FLOORS);
  const currencies: string[] = useChosen('calendar.currencies')?.match(/\w+/g) ?? [];
  const [importing, setImporting] = useState(false);
  const input = { account_id: account?.id, week_of: weekOf, min_impact: floor.value, currencies, limit: 200 };
  const query = usePages('get_economic_calendar', input, { refresh: 'ticks' });
  const week = query.data?.pages[0];
  const step = (days: number) => week && setWeekOf(toIso(Date.parse(week.from) + (days + 3) * DAY_MS));
  const importButton = <Button onClick={() => setImporting(true)}>Import a file</Button>;

  return (
    <Screen title="Calendar" actions={importButton}>
      <FeedStatus />
      <Group gap="xs">
        <IconButton variant="default" size={30} label="Previous week" icon={IconChevronLeft} onClick={() => step(-7)} />
        <IconButton variant="default" size={30} label="Next week" icon={IconChevronRight} onClick={() => step(7)} />
        <Button variant="default" onClick={() => setWeekOf(undefined)}>
          This week
        </Button>
        <Strong flex={1} miw={150}>
          {week && formatNewsWeek(week.from, week.to)}
        </Strong>
        <Segments label="Impact" {...floor} />
        <MultiSelect
          aria-label="Currencies"
          size="xs"
          miw={150}
          placeholder={currencies.length === 0 ? 'All currencies' : undefined}
          data={FEED_CURRENCIES}
          value={currencies}
          onChange={(picked) => choose('calendar.currencies', picked.join())}
        />
      </Group>
      <Box className="panel" style={{ overflow: 'hidden' }}>
        <Loaded query={query}>
          {({ pages }) => {
            const events = pages.flatMap((page) => page.events);
            if (week && events.length > 0) {
              return (
                <>
                  {!week.complete && <Problem>Only part of this week is stored, so events may be missing.</Problem>}
                  <EventTable events={events} marketTime={week.market_time} />
                  <ShowMore query={query} />
                </>
              );
            }
            return week?.complete ? (
              <Empty icon={IconCalendarEvent} title="No events match">
                Widen the filters to see the rest of this week.
              </Empty>
            ) : (
              <Empty icon={IconCalendarEvent} title="This week is not in the calendar" action={importButton}>
                The feed gives only the present week. A news blackout denies entries in a week that is not known.
              </Empty>
            );
          }}
        </Loaded>
      </Box>
      {importing && <ImportDialog onClose={() => setImporting(false)} onImported={setWeekOf} />}
    </Screen>
  );
}
