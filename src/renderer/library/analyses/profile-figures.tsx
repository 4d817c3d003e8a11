import { Box, Flex, SimpleGrid, Stack, Text } from '@mantine/core';
import type { ProfileStatistics } from '#shared/catalogue/profiles';
import { Stat } from '../../kit/components/figures';
import { Hint } from '../../kit/components/layout';
import { formatCount, formatFigure } from '../../kit/format/figures';

const points = (value: number) => `${formatCount(value)} points`;

interface Column {
  label: string;
  range_points: number;
  spread_points: number;
}

/** Each column is a mean range, with the mean spread as its foot. */
function Columns({ title, columns }: { title: string; columns: Column[] }) {
  const tallest = Math.max(1, ...columns.flatMap((column) => [column.range_points, column.spread_points]));
  const heightOf = (value: number) => `${(100 * value) / tallest}%`;
  return (
    <Box component="figure" m={0}>
      <Hint component="figcaption" mb={4}>
        {title}. The tallest is {points(tallest)}.
      </Hint>
      <Flex gap={3}>
        {columns.map(({ label, range_points, spread_points }) => {
          const figures = `${label}: range ${points(range_points)}, spread ${spread_points} points`;
          return (
            <Box key={label} flex={1} miw={0} role="img" aria-label={figures} title={figures}>
              <Box h={64} pos="relative">
                <Box pos="absolute" bottom={0} w="100%" h={heightOf(range_points)} bg="var(--cs-accent)" bdrs={2} />
                <Box pos="absolute" bottom={0} w="100%" h={heightOf(spread_points)} bg="var(--cs-warn)" />
              </Box>
              <Text fz={10} c="dimmed" ta="center">
                {label}
              </Text>
            </Box>
          );
        })}
      </Flex>
    </Box>
  );
}

export function ProfileFigures({ statistics }: { statistics: ProfileStatistics }) {
  const { gaps, trendiness } = statistics;
  return (
    <Stack gap="sm">
      <SimpleGrid cols={3}>
        <Stat label="Mean daily range" detail={`Over ${statistics.trading_days} trading days`}>
          {points(statistics.daily_range_points)}
        </Stat>
        <Stat label="Trendiness" detail={`A random walk scores ${formatFigure(trendiness.random_walk)}`}>
          {formatFigure(trendiness.efficiency)}
        </Stat>
        <Stat
          label="Mean gap"
          detail={gaps.count > 0 && `${gaps.count} in all, the largest ${points(gaps.largest_points)}`}
        >
          {gaps.count > 0 ? points(gaps.mean_points) : 'None'}
        </Stat>
      </SimpleGrid>
      <Columns
        title="Range by hour (UTC), with the spread at its foot"
        columns={statistics.by_hour_utc.map(({ hour, ...means }) => ({ label: String(hour), ...means }))}
      />
      <Columns
        title="Range by weekday"
        columns={statistics.by_weekday.map(({ weekday, ...means }) => ({ label: weekday.slice(0, 3), ...means }))}
      />
    </Stack>
  );
}
