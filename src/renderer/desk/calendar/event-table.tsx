import { Table, Text } from '@mantine/core';
import type { EventView, Impact } from '#shared/catalogue/news';
import { formatClock, formatDate } from '#shared/format';
import { type Look, StateTag } from '../../kit/components/badges';
import { utcDay, wallTime } from '../../kit/format/times';

const IMPACTS: Record<Impact, Look> = {
  high: ['High', 'red'],
  medium: ['Medium', 'yellow'],
  low: ['Low', 'gray'],
  holiday: ['Holiday', 'cyan'],
};

const localDate = (time: string) => formatDate(wallTime(Date.parse(time)));

/** Each day's all-day events come first, and stay on their own date in every time zone. */
const byDay = (events: EventView[]) =>
  [
    ...Map.groupBy(
      events.toSorted((a, b) => Number(b.all_day) - Number(a.all_day)),
      ({ day, time }) => day ?? localDate(time),
    ),
  ].sort(([a], [b]) => a.localeCompare(b));

function timeLeft(ms: number): string {
  const minutes = Math.ceil(ms / 60_000);
  if (minutes >= 48 * 60) return `in ${Math.round(minutes / 1440)} days`;
  if (minutes < 60) return `in ${minutes} min`;
  return `in ${Math.floor(minutes / 60)} h${minutes % 60 ? ` ${minutes % 60} min` : ''}`;
}

export function EventTable({ events, marketTime }: { events: EventView[]; marketTime: string }) {
  const now = Date.parse(marketTime);
  const next = events.find(({ time, all_day }) => !all_day && Date.parse(time) > now);
  const isPast = ({ day, time }: EventView) => (day ? day < localDate(marketTime) : Date.parse(time) <= now);
  const figures = (['actual', 'forecast', 'previous'] as const).filter((key) => events.some((event) => event[key]));
  return (
    <Table horizontalSpacing="sm">
      <Table.Thead>
        <Table.Tr>
          {['Your time', 'Currency', 'Impact', 'Event'].map((heading) => (
            <Table.Th key={heading} w={heading === 'Event' ? undefined : 84}>
              {heading}
            </Table.Th>
          ))}
          {figures.map((key) => (
            <Table.Th key={key} ta="right" tt="capitalize">
              {key}
            </Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      {byDay(events).map(([day, ofDay]) => (
        <Table.Tbody key={day}>
          <Table.Tr bg="var(--cs-canvas)">
            <Table.Th scope="rowgroup" colSpan={4 + figures.length}>
              {utcDay(day)}
            </Table.Th>
          </Table.Tr>
          {ofDay.map((event) => (
            <Table.Tr key={`${event.time} ${event.currency} ${event.title}`} c={isPast(event) ? 'dimmed' : undefined}>
              <Table.Td>{event.all_day ? 'All day' : formatClock(wallTime(Date.parse(event.time)))}</Table.Td>
              <Table.Td fw={600}>{event.currency}</Table.Td>
              <Table.Td>
                <StateTag look={IMPACTS[event.impact]} />
              </Table.Td>
              <Table.Td style={{ whiteSpace: 'normal', overflowWrap: 'anywhere' }}>
                {event.title}
                {event === next && (
                  <Text span size="xs" c="var(--cs-accent)" ml="xs">
                    next, {timeLeft(Date.parse(event.time) - now)}
                  </Text>
                )}
              </Table.Td>
              {figures.map((key) => (
                <Table.Td key={key} ta="right">
                  {event[key]}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      ))}
    </Table>
  );
}
