import { Text } from '@mantine/core';
import { formatCount, formatFigure, formatInterval } from '../../kit/format/figures';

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
  `${formatCount(trades)}${small_sample ? '*' : ''}`;

export function SampleKey() {
  return (
    <Text size="xs" c="dimmed">
      * A small sample, of fewer than 30. Brackets hold the 95% interval.
    </Text>
  );
}
