import { Button, Group, Modal } from '@mantine/core';
import { useInterval } from '@mantine/hooks';
import { useState } from 'react';
import type { PlatformStrategyView } from '#shared/catalogue/ninjascript';
import { useTicket } from '../../desk/ticket/use-ticket';
import { Verdict } from '../../desk/ticket/verdict';
import { useOperation } from '../../kit/api/client';
import { MoneyBadge, Tag } from '../../kit/components/badges';
import { type Column, DataTable } from '../../kit/components/data-table';
import { Amount } from '../../kit/components/figures';
import { Hint, Muted, Panel } from '../../kit/components/layout';
import { Loaded } from '../../kit/components/states';
import { useAccounts } from '../../kit/state/desk';

const POLL_MS = 3000;

function StopTicket({
  strategy: { account_id, strategy_id },
  onSent,
}: {
  strategy: PlatformStrategyView;
  onSent(): void;
}) {
  const ticket = useTicket('preview_change', {
    initial: { note: '' },
    ask: () => ({ input: { action: 'stop_strategy' as const, account_id, strategy_id } }),
    onSent,
  });
  return (
    <Verdict ticket={ticket} color="red.9">
      Stop the strategy
    </Verdict>
  );
}

const positionOf = ({ positions }: PlatformStrategyView) =>
  positions
    .map(
      ({ side, volume, at_broker }) =>
        `${side === 'buy' ? 'Long' : 'Short'} ${volume}${at_broker < volume ? ` (${at_broker} at the broker)` : ''}`,
    )
    .join(', ') || 'Flat';

function Running() {
  const accounts = useAccounts();
  const query = useOperation('list_platform_strategies', { limit: 200 });
  useInterval(query.refetch, POLL_MS, { autoInvoke: true });
  const [stopping, setStopping] = useState<PlatformStrategyView | null>(null);
  const columns: Column<PlatformStrategyView>[] = [
    [
      'Strategy',
      ({ name, symbols, bars, state }) => (
        <>
          {name} {state === 'starting' && <Tag color="gray">Starting</Tag>}
          <Hint>
            {symbols.join(', ')} · {bars}
          </Hint>
        </>
      ),
    ],
    [
      'Account',
      ({ account_id, money }) => (
        <Group gap={6} wrap="nowrap">
          {accounts.find(({ id }) => id === account_id)?.name} <MoneyBadge money={money} />
        </Group>
      ),
      'text',
    ],
    ['Position', positionOf, 'text'],
    ['Orders', ({ orders }) => orders.length],
    ['Net', ({ net_pnl, currency }) => <Amount value={net_pnl} currency={currency} signed />, 'key'],
    [
      'Action',
      (strategy) => (
        <Button variant="default" aria-label={`Stop ${strategy.name}`} onClick={() => setStopping(strategy)}>
          Stop…
        </Button>
      ),
    ],
  ];
  return (
    <Panel title="Running in NinjaTrader" actions={<Hint>Outside your limits</Hint>}>
      <Loaded query={query}>
        {({ strategies }) =>
          strategies.length === 0 ? (
            <Muted>No strategy runs on your NinjaTrader accounts.</Muted>
          ) : (
            <DataTable
              folding
              label="Running strategies"
              rows={strategies}
              keyOf={({ strategy_id }) => strategy_id}
              columns={columns}
            />
          )
        }
      </Loaded>
      {stopping && (
        <Modal opened onClose={() => setStopping(null)} title={`Stop ${stopping.name}`}>
          <StopTicket strategy={stopping} onSent={() => setStopping(null)} />
        </Modal>
      )}
    </Panel>
  );
}

export const RunningPanel = () => useAccounts().some(({ broker }) => broker === 'ninjatrader') && <Running />;
