import { Progress, Text } from '@mantine/core';
import type { Output } from '#shared/catalogue';
import type { ChallengeOdds } from '#shared/catalogue/backtests';
import { formatFigure, formatInterval, UNKNOWN } from '../format/figures';
import { type Column, DataTable } from './data-table';
import { FinePrint } from './notes';

const ENDINGS = [
  ['pass_percent', 'Pass', 'var(--cs-up)'],
  ['daily_loss_breach_percent', 'Daily loss', 'var(--cs-warn)'],
  ['overall_loss_breach_percent', 'Overall loss', 'var(--cs-down)'],
  ['unfinished_percent', 'Unfinished', 'var(--cs-muted)'],
] as const;

const bar = (row: ChallengeOdds) => (
  <Progress.Root miw={80} size="lg" aria-hidden>
    {ENDINGS.slice(0, -1).map(([key, , color]) => (
      <Progress.Section key={key} value={row[key]} color={color} withAria={false} />
    ))}
  </Progress.Root>
);

const ODDS: Column<ChallengeOdds>[] = [
  ['Risk a trade', (row) => `${row.risk_percent}%`],
  ['', bar, 'key'],
  ...ENDINGS.map(
    ([key, label, color]): Column<ChallengeOdds> => [
      label,
      (row) => (
        <Text span inherit c={color}>
          {formatFigure(row[key], '%', 0)}
        </Text>
      ),
    ],
  ),
  ['Median days', (row) => row.median_days ?? UNKNOWN],
];

const INTERVAL: Column<ChallengeOdds> = ['Pass range', (row) => formatInterval(row.pass_interval ?? null, '%')];

export function OddsTable({ odds, assumptions }: Output<'estimate_challenge'>) {
  const columns = odds[0]?.pass_interval ? ODDS.toSpliced(3, 0, INTERVAL) : ODDS;
  return (
    <>
      <DataTable folding label="Odds" rows={odds} keyOf={(row) => row.risk_percent} columns={columns} />
      <FinePrint label="Assumptions" lines={assumptions} />
    </>
  );
}
