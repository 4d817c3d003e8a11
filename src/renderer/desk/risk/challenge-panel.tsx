import { Stack } from '@mantine/core';
import type { RiskStatus } from '#shared/catalogue/risk';
import { formatAmount } from '#shared/money';
import { Tag } from '../../kit/components/badges';
import { Amount, Stat } from '../../kit/components/figures';
import { Hint, Panel } from '../../kit/components/layout';
import { counted, UNKNOWN } from '../../kit/format/figures';
import { utcDate } from '../../kit/format/times';
import { FloorCorrection } from './drawdown-floor';
import { Columns, Gauge } from './gauge';
import { LineGauge } from './line-gauge';

type Line = RiskStatus['lines'][number];
type Challenge = NonNullable<RiskStatus['challenge']>;

/** The Headroom panel has the daily limit that binds, and any other that is nearer than the firm's. */
export const isOfChallenge = (line: Line, { floors }: Challenge): boolean =>
  !line.pooled &&
  line.rule !== 'daily_loss' &&
  floors.some(({ rule, level }) => rule === line.rule && level === line.level);

function fullStopInWords({ full_stop: stop }: Challenge, { currency, open_risk }: RiskStatus): string {
  if (stop === null) return 'Set a limit on risk per trade';
  if (open_risk === null) return 'The open risk is unknown';
  return `At ${formatAmount(stop, currency)} a trade${open_risk > 0 ? ', after what is open' : ''}`;
}

function ToGo({ challenge, status }: { challenge: Challenge; status: RiskStatus }) {
  const { programme, phase, profit_to_go: profit, days_to_go: days, full_stops_left: stops } = challenge;
  return (
    <Columns least={130}>
      <Stat label="Phase" detail={programme ?? 'By your own figures'}>
        {phase ?? 'No target'}
      </Stat>
      {profit !== null && (
        <>
          <Stat label="Profit to go" detail="In closed trades">
            <Amount value={profit} currency={status.currency} />
          </Stat>
          <Stat label="Trading days to go">{days}</Stat>
        </>
      )}
      <Stat label="Full stops left" detail={fullStopInWords(challenge, status)}>
        {stops ?? UNKNOWN}
      </Stat>
    </Columns>
  );
}

export function ChallengePanel({ status }: { status: RiskStatus }) {
  const { challenge, currency, limits } = status;
  if (!challenge) return null;
  const {
    profit,
    target,
    profit_needed: needed,
    trading_days: days,
    best_day_percent: bestDay,
    initial_capital: capital,
  } = challenge;
  const { challenge_min_trading_days: leastDays, challenge_max_best_day_percent: mostBestDay, start_date } = limits;
  const goal = target === null ? 'No target is set' : `The target is ${formatAmount(target, currency)}`;
  const raised =
    needed !== null && needed !== target ? `. Your best day raises it to ${formatAmount(needed, currency)}` : '';
  const source = limits.initial_capital === null ? ', worked out from the account’s deals' : '';

  return (
    <Panel title="Challenge" actions={challenge.objectives_met && <Tag color="teal">Objectives met</Tag>}>
      <Stack gap="sm">
        <ToGo challenge={challenge} status={status} />
        <Columns least={230}>
          {challenge.floors.map(({ full_stops_left: stops, ...line }) => (
            <LineGauge
              key={line.rule}
              line={{ ...line, pooled: false }}
              status={status}
              label={line.rule === 'daily_loss' ? 'Daily floor' : undefined}
              more={stops === null ? [] : [counted(stops, 'full stop')]}
            />
          ))}
          <Gauge
            goal
            label="Closed profit"
            figure={<Amount signed value={profit} currency={currency} />}
            share={needed ? profit / needed : 0}
            detail={goal + raised}
          />
          <Gauge
            goal
            label="Trading days"
            figure={leastDays && days <= leastDays ? `${days} of ${leastDays}` : days}
            share={leastDays ? days / leastDays : Math.min(days, 1)}
            detail="Days on which a position was opened"
          />
          {mostBestDay !== null && (
            <Gauge
              goal
              label="Best day’s share"
              figure={bestDay === null ? 'No profit yet' : `${bestDay}%`}
              share={(bestDay ?? 0) / 100}
              detail={`At most ${mostBestDay}% of closed profit to pass. More only delays it.`}
            />
          )}
        </Columns>
        <Hint>
          Initial capital {formatAmount(capital, currency)}
          {source}
          {start_date && `, since ${utcDate(start_date)}`}. The firm’s own figures decide.
        </Hint>
        {status.drawdown && !status.drawdown.doubt && limits.drawdown_trails !== 'fixed' && (
          <FloorCorrection key={status.session_id ?? status.account_id + status.mode} status={status} />
        )}
      </Stack>
    </Panel>
  );
}
