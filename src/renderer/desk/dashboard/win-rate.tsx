import { Text } from '@mantine/core';
import { formatFigure, formatInterval } from '../../kit/components/performance-figures';

export function WinRate({ percent, interval }: { percent: number | null; interval: number[] | null }) {
  return (
    <>
      {formatFigure(percent, '%', 0)}{' '}
      <Text span size="xs" c="dimmed">
        {interval && `(${formatInterval(interval)})`}
      </Text>
    </>
  );
}

export const countOf = ({ trades, small_sample }: { trades: number; small_sample: boolean }): string =>
  `${trades.toLocaleString('en-US')}${small_sample ? '*' : ''}`;

export function SampleKey() {
  return (
    <Text size="xs" c="dimmed">
      * A small sample, of fewer than 30. Brackets hold the 95% interval.
    </Text>
  );
}
