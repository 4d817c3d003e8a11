import { ActionIcon, Box, Button, Group, MultiSelect, SegmentedControl, Text } from '@mantine/core';
import { IconCalendarEvent, IconChevronLeft, IconChevronRight } from '@tabler/icons-react';
import { useState } from 'react';
import type { Impact } from '#shared/catalogue/news';
import { FEED_CURRENCIES } from '#shared/news-currencies';
import { DAY_MS, toIso } from '#shared/units';
import { usePages } from '../../kit/api/client';
import { Screen } from '../../kit/components/layout';
import { Empty, Loaded, Problem, ShowMore } from '../../kit/components/states';
import { useAccount } from '../../kit/state/desk';
import { EventTable } from './event-table';
import { FeedStatus } from './feed-status';
import { ImportDialog } from './import-dialog';

const FLOORS = [
  { value: 'holiday', label: 'All' },
  { value: 'medium', label: 'Medium and high' },
  { value: 'high', label: 'High' },
];
const WEEK = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeZone: 'America/New_York' });

export function CalendarScreen() {
  const account = useAccount();
  const [weekOf, setWeekOf] = useState<string>();
  const [floor, setFloor] = useState<Impact>('holiday');
  const [currencies, setCurrencies] = useState<string[]>([]);
  const [importing, setImporting] = useState(false);
  const input = { account_id: account?.id, week_of: weekOf, min_impact: floor, currencies, limit: 200 };
  const query = usePages('get_economic_calendar', input, { refresh: 'ticks' });
  const week = query.data?.pages[0];
  const step = (days: number) => week && setWeekOf(toIso(Date.parse(week.from) + (days + 3) * DAY_MS));
  const importButton = <Button onClick={() => setImporting(true)}>Import a file</Button>;

  return (
    <Screen title="Calendar" actions={importButton}>
      <FeedStatus />
      <Group gap="xs">
        <ActionIcon variant="default" size={30} aria-label="Previous week" onClick={() => step(-7)}>
          <IconChevronLeft size={16} />
        </ActionIcon>
        <ActionIcon variant="default" size={30} aria-label="Next week" onClick={() => step(7)}>
          <IconChevronRight size={16} />
        </ActionIcon>
        <Button variant="default" onClick={() => setWeekOf(undefined)}>
          This week
        </Button>
        <Text size="sm" fw={600} flex={1} miw={150}>
          {week && WEEK.formatRange(Date.parse(week.from), Date.parse(week.to) - 1)}
        </Text>
        <SegmentedControl
          aria-label="Impact"
          size="xs"
          data={FLOORS}
          value={floor}
          onChange={(value) => setFloor(value as Impact)}
        />
        <MultiSelect
          aria-label="Currencies"
          size="xs"
          miw={150}
          placeholder={currencies.length === 0 ? 'All currencies' : undefined}
          data={FEED_CURRENCIES}
          value={currencies}
          onChange={setCurrencies}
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
