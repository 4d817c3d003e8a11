import { Box, Group, SimpleGrid, Stack, Text } from '@mantine/core';
import { IconAntennaBars1 } from '@tabler/icons-react';
import type { Output } from '#shared/catalogue';
import type { SignalFate, SignalView } from '#shared/catalogue/deployment-record';
import { sum } from '#shared/money';
import { useOperation } from '../../kit/api/client';
import { type Look, STATUS_LOOKS, StateTag } from '../../kit/components/badges';
import { type Column, DataTable } from '../../kit/components/data-table';
import { Amount, Stat } from '../../kit/components/figures';
import { Hint, Panel, Screen } from '../../kit/components/layout';
import { Empty, Loaded } from '../../kit/components/states';
import { formatCount } from '../../kit/format/figures';
import { formatTime } from '../../kit/format/times';
import { forTrader } from '../../kit/format/wording';
import { Comparison } from './comparison';
import { DeploymentActions, DeploymentBadges, DeploymentFacts, LogLines } from './deployment-parts';

const SIGNALS_SHOWN = 100;

const FATES: Record<SignalFate, Look> = {
  ...STATUS_LOOKS,
  done: ['Taken', 'teal'],
  awaiting_approval: ['Waiting', 'indigo'],
  skipped: ['Skipped', 'gray'],
};

type Found = Output<'get_deployment'>;

function Figures({ deployment: { currency, open_trades, mode }, pnl, entry_fates }: Found) {
  const fates = Object.entries(entry_fates) as [SignalFate, number][];
  return (
    <SimpleGrid cols={4} className="panel" p="md">
      <Stat label="Realised P&L" size="lg" detail={`${formatCount(pnl.closed_trades)} closed`}>
        <Amount value={pnl.realized} currency={currency} signed />
      </Stat>
      <Stat label="Open P&L" size="lg" detail={`${open_trades} open`}>
        <Amount value={pnl.floating} currency={currency} signed />
      </Stat>
      <Stat label="Balance at its start" size="lg" detail={mode === 'live' && 'Shared with the account'}>
        <Amount value={pnl.opening_balance} currency={currency} />
      </Stat>
      <Stat
        label="Entry signals"
        size="lg"
        detail={fates.map(([fate, count]) => `${formatCount(count)} ${FATES[fate][0].toLowerCase()}`).join(', ')}
      >
        {formatCount(sum(fates, ([, count]) => count))}
      </Stat>
    </SimpleGrid>
  );
}

function Signals({ signals, deployment: { currency } }: Found) {
  if (signals.length === 0)
    return (
      <Empty icon={IconAntennaBars1} title="No signals yet">
        Each order that the strategy asks for is listed here, with what became of it.
      </Empty>
    );
  const columns: Column<SignalView>[] = [
    ['Bar closed', ({ time }) => formatTime(time)],
    [
      'Signal',
      ({ summary, reason }) => (
        <Box style={{ whiteSpace: 'normal' }}>
          <Text inherit>{summary}</Text>
          {reason && <Hint>{forTrader(reason)}</Hint>}
        </Box>
      ),
      'text',
    ],
    ['Fate', ({ fate }) => <StateTag look={FATES[fate]} />, 'text'],
    ['Result', ({ net_pnl }) => net_pnl !== null && <Amount value={net_pnl} currency={currency} signed />, 'key'],
  ];
  const keyOf = (signal: SignalView) => signal.request_id ?? signals.indexOf(signal);
  return <DataTable label="Latest signals" rows={signals} keyOf={keyOf} columns={columns} />;
}

export function DeploymentPage({ id }: { id: string }) {
  const query = useOperation('get_deployment', { deployment_id: id, limit: SIGNALS_SHOWN }, { refresh: 'ticks' });
  return (
    <Loaded query={query}>
      {(found) => (
        <Screen title={found.deployment.name} actions={<DeploymentActions deployment={found.deployment} />}>
          <Stack gap={6} mt={-8}>
            <Group gap="xs">
              <DeploymentBadges deployment={found.deployment} />
            </Group>
            <DeploymentFacts deployment={found.deployment} />
          </Stack>
          <Figures {...found} />
          <Comparison deployment={found.deployment} />
          <Panel
            title="Signals"
            flush
            actions={found.signals.length === SIGNALS_SHOWN && <Hint>The latest {SIGNALS_SHOWN}</Hint>}
          >
            <Signals {...found} />
          </Panel>
          <Panel title="Log">
            <LogLines log={found.log} />
          </Panel>
        </Screen>
      )}
    </Loaded>
  );
}
