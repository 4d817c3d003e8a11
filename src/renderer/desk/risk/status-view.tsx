import { Group, Stack } from '@mantine/core';
import type { AccountView } from '#shared/catalogue/accounts';
import type { RiskStatus } from '#shared/catalogue/risk';
import { missesFlatBy } from '#shared/flat-by';
import { LIMIT_LABELS } from '#shared/limits';
import { formatAmount } from '#shared/money';
import { isActiveState } from '#shared/session-states';
import { useOperation } from '../../kit/api/client';
import { Amount, Stat } from '../../kit/components/figures';
import { Hint, Muted, Panel, TextButton } from '../../kit/components/layout';
import { Picker, Segments } from '../../kit/components/picker';
import { Loaded } from '../../kit/components/states';
import { showTab } from '../../kit/components/tab-strip';
import { formatCount } from '../../kit/format/figures';
import { formatTime } from '../../kit/format/times';
import { unlessAll, useChoice } from '../../kit/state/choices';
import { ChallengeChance } from './challenge-chance';
import { ChallengePanel, isOfChallenge } from './challenge-panel';
import { Columns, Gauge } from './gauge';
import { LineGauge } from './line-gauge';
import { Notices } from './notices';
import { whyRiskIsUnknown } from './unknown-risk';

function Figures({ status }: { status: RiskStatus }) {
  const { account_id, mode, session_id, currency, open_risk, server_requests: requests } = status;
  const marks = useOperation('get_watermarks', { account_id, mode, session_id }, { refresh: 'ticks' }).data;
  const signed = (value: number | undefined) => <Amount signed value={value ?? null} currency={currency} />;
  return (
    <Columns least={145}>
      <Stat label="Equity" detail={`Balance ${formatAmount(status.balance, currency)}`}>
        <Amount value={status.equity} currency={currency} />
      </Stat>
      <Stat label="Today" detail={`Since ${formatTime(status.day_start)}`}>
        {signed(status.day_pnl)}
      </Stat>
      <Stat label="Today’s high" detail={marks && formatTime(marks.day_high.time)}>
        {signed(marks?.day_high.pnl)}
      </Stat>
      <Stat label="Today’s low" detail={marks && formatTime(marks.day_low.time)}>
        {signed(marks?.day_low.pnl)}
      </Stat>
      <Stat label="This week">{signed(status.week_pnl)}</Stat>
      <Stat label="Open risk" detail={open_risk === null ? whyRiskIsUnknown(status) : 'If every stop is hit'}>
        {open_risk === null ? 'Unknown' : <Amount value={open_risk} currency={currency} />}
      </Stat>
      {requests && (
        <Stat
          label="Server requests"
          detail={requests.slowed ? 'Trailing and retries are slowed' : 'Sent by the app today'}
        >
          {formatCount(requests.today)}
          {requests.limit !== null && ` of ${formatCount(requests.limit)}`}
        </Stat>
      )}
      {status.credit !== 0 && (
        <Stat label="Broker’s credit" detail="Not counted in equity">
          <Amount value={status.credit} currency={currency} />
        </Stat>
      )}
    </Columns>
  );
}

function Headroom({ status }: { status: RiskStatus }) {
  const { limits, challenge } = status;
  const lines = status.lines.filter((line) => !challenge || !isOfChallenge(line, challenge));
  const counts = [
    ['Open positions and orders', status.open_positions + status.pending_orders, limits.max_open_positions],
    ['Contracts, in minis', status.contracts ?? 0, limits.max_contracts],
    ['Trades today', status.trades_today, limits.max_trades_per_day],
    ['Losses in a row', status.loss_streak, limits.max_loss_streak],
  ] as const;
  const gauges = [
    ...lines.map((line) => <LineGauge key={`${line.rule}:${line.pooled}`} line={line} status={status} />),
    ...counts.flatMap(([label, count, most]) =>
      most === null ? (
        []
      ) : (
        <Gauge key={label} label={label} figure={`${count} of ${most}`} share={most ? count / most : 1} />
      ),
    ),
  ];
  const legend = Boolean(status.open_risk) && <Hint>Striped: at risk in open trades</Hint>;
  return (
    <Panel title="Headroom" actions={legend}>
      {gauges.length > 0 ? (
        <Columns least={280}>{gauges}</Columns>
      ) : (
        <Muted>No limit on losses or on the number of trades is set.</Muted>
      )}
    </Panel>
  );
}

function NextStep({ children, link, tab }: { children: string; link: string; tab: string }) {
  return (
    <Muted>
      {children} <TextButton onClick={() => showTab('risk', tab)}>{link}</TextButton>
    </Muted>
  );
}

const LOSS_LIMITS = ['max_daily_loss_percent', 'max_weekly_loss_percent', 'max_overall_loss_percent'] as const;

/** Without it, a preset's 5% beside a gauge of 3% looks like a preset that did not take. */
function TighterGlobals({ accountId }: { accountId: string }) {
  const own = useOperation('get_risk_settings', { account_id: accountId }).data?.limits;
  const global = useOperation('get_risk_settings', {}).data?.limits;
  const tighter = LOSS_LIMITS.flatMap((name) => {
    const [ours, theirs] = [own?.[name], global?.[name]];
    const label = LIMIT_LABELS[name].replace(' (%)', '').toLowerCase();
    return ours && theirs && theirs < ours ? `${label} ${theirs}%, where this account allows ${ours}%` : [];
  });
  return (
    tighter.length > 0 && (
      <NextStep link="Change the global limits" tab="Global limits">
        {`The global limits are tighter, and hold too: ${tighter.join('; ')}.`}
      </NextStep>
    )
  );
}

/** Virtual sessions share one balance, but each virtual deployment has its own. */
function useVirtualBook(accountId: string) {
  const deployments = useOperation('list_deployments', { limit: 200 }).data?.deployments ?? [];
  const own = deployments.filter(
    ({ account_id, mode, state, open_trades }) =>
      account_id === accountId && mode === 'virtual' && (open_trades > 0 || isActiveState(state)),
  );
  return useChoice<string>('risk.book', {
    all: 'Shared by virtual sessions',
    ...Object.fromEntries(own.map(({ session_id, name }) => [session_id, name])),
  });
}

export function StatusView({ account }: { account: AccountView }) {
  const ledger = useChoice('risk.ledger', { live: 'Live', virtual: 'Virtual' });
  const book = useVirtualBook(account.id);
  const isVirtual = ledger.value === 'virtual';
  const query = useOperation(
    'get_risk_status',
    { account_id: account.id, mode: ledger.value, session_id: isVirtual ? unlessAll(book) : undefined },
    { refresh: 'ticks', keepPrevious: true },
  );
  const protections = useOperation('get_protections', { account_id: account.id }).data;

  return (
    <Loaded query={query}>
      {(status) => (
        <Stack gap="md">
          <Notices status={status} />
          <Panel
            title="Now"
            actions={
              <Group gap="xs">
                {isVirtual && Object.keys(book.options).length > 1 && <Picker label="Balance" width={240} {...book} />}
                <Segments label="Ledger" {...ledger} />
              </Group>
            }
          >
            <Figures status={status} />
          </Panel>
          <Headroom status={status} />
          <TighterGlobals accountId={account.id} />
          <ChallengePanel status={status} />
          {status.mode === 'live' && typeof status.challenge?.target === 'number' && (
            <ChallengeChance status={status} />
          )}
          {!status.challenge && (
            <NextStep link="Start from its preset" tab="Account limits">
              Trading for a prop firm?
            </NextStep>
          )}
          {protections &&
            missesFlatBy(status.limits, protections.state === 'active' ? protections.protections : null) && (
              <NextStep link="Flatten ahead of it" tab="Protections">
                {`You must be flat by ${status.limits.flat_by_time}, and nothing closes your trades before then.`}
              </NextStep>
            )}
          {protections && protections.state !== 'active' && (
            <NextStep link="Confirm protections" tab="Protections">
              A breach blocks entries, and for now cancels and closes nothing.
            </NextStep>
          )}
        </Stack>
      )}
    </Loaded>
  );
}
