import { Box, Button, Flex, Group, Popover, Skeleton, Text } from '@mantine/core';
import type { Output } from '#shared/catalogue';
import { sum } from '#shared/money';
import { useOperation } from '../../kit/api/client';
import { Hint } from '../../kit/components/layout';
import { Problem } from '../../kit/components/states';
import { counted } from '../../kit/format/figures';
import { formatPeriod, utcDate, utcMonth } from '../../kit/format/times';
import type { Series } from './series';

type Found = Output<'get_history_coverage'>;

const HEIGHT = 26;
/** A month can lose this many weekdays to holidays. */
const HOLIDAYS = 2;

/** One column a month, as tall as its count of bars. */
function Months({ months }: Pick<Found, 'months'>) {
  const most = Math.max(1, ...months.map(({ bars }) => bars));
  return (
    <Flex
      role="img"
      aria-label="Bars in each month"
      h={HEIGHT}
      flex={1}
      align="flex-end"
      gap={months.length > 150 ? 0 : 1}
    >
      {months.map(({ month, bars, missing_weekdays: missing }) => (
        <Box
          key={month}
          title={`${utcMonth(month)}: ${counted(bars, 'bar')}, ${counted(missing, 'weekday')} missing`}
          flex={1}
          h={Math.max(2, (bars / most) * HEIGHT)}
          bg={missing > HOLIDAYS ? 'var(--cs-warn)' : 'var(--cs-accent)'}
          opacity={0.7}
        />
      ))}
    </Flex>
  );
}

function Gaps({ months, gaps, notes }: Found) {
  const missing = sum(months, (month) => month.missing_weekdays);
  if (missing === 0) {
    return <Hint>No weekday is missing</Hint>;
  }
  return (
    <Popover position="bottom-end" shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <Button variant="default" size="compact-xs">
          {counted(missing, 'weekday')} missing
        </Button>
      </Popover.Target>
      <Popover.Dropdown mah={280} tabIndex={0} style={{ overflowY: 'auto' }}>
        {gaps.map(({ from, to, weekdays }) => (
          <Text key={from} size="sm">
            {from === to ? utcDate(from) : `${formatPeriod(from, to)} (${weekdays} weekdays)`}
          </Text>
        ))}
        <Hint mt={4}>Single days are often holidays. {notes}</Hint>
      </Popover.Dropdown>
    </Popover>
  );
}

export function Coverage({ series: { symbol, timeframe } }: { series: Series }) {
  const { data, error } = useOperation('get_history_coverage', { symbol, timeframe });
  if (error) return <Problem>{error}</Problem>;
  if (!data) return <Skeleton h={HEIGHT} />;
  return (
    <Group wrap="nowrap" align="flex-end">
      <Months months={data.months} />
      <Flex w={150} justify="flex-end">
        <Gaps {...data} />
      </Flex>
    </Group>
  );
}
