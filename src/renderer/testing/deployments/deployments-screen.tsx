import { Button, Code, Group, Stack, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconRocket } from '@tabler/icons-react';
import { type DeploymentView, STARTER_STRATEGY_ID } from '#shared/catalogue/strategies';
import { ACTIVE_STATES } from '#shared/session-states';
import { useAction, useOperation, usePages } from '../../kit/api/client';
import { FeedBadge, MoneyBadge, Tag } from '../../kit/components/badges';
import { Amount } from '../../kit/components/figures';
import { Hint, LinkButton, Panel, Quoted, Screen, Strong, TextLink } from '../../kit/components/layout';
import { Paged } from '../../kit/components/paged';
import { Empty, Loaded } from '../../kit/components/states';
import { choiceOf, spellParams } from '../../kit/components/strategy-fields';
import { formatTime } from '../../kit/format/times';
import { capitalised, forTrader } from '../../kit/format/wording';
import { DeployDialog } from './deploy-dialog';
import { ThresholdsPanel } from './thresholds-panel';

function Log({ id }: { id: string }) {
  const query = useOperation('get_deployment', { deployment_id: id }, { refresh: 'ticks' });
  return (
    <Loaded query={query}>{({ log }) => <Code block>{log.join('\n') || 'Nothing has been logged.'}</Code>}</Loaded>
  );
}

function Result({ sessionId }: { sessionId: string }) {
  const { data } = useOperation('get_session_statistics', { session_id: sessionId });
  if (!data?.performance.trades) return null;
  return (
    <Text size="sm" mr="xs">
      {data.performance.trades} closed, <Amount value={data.performance.net_pnl} currency={data.currency} signed />
    </Text>
  );
}

function Row({ deployment }: { deployment: DeploymentView }) {
  const { id, state, last_bar_closed_at: lastBar } = deployment;
  const stop = useAction('stop_deployment');
  const [logOpen, log] = useDisclosure();
  const active = ACTIVE_STATES.some((known) => known === state);
  const facts = [
    spellParams(deployment.params),
    `${deployment.open_trades} open`,
    `Deployed ${formatTime(deployment.created_at)}`,
    active && (lastBar ? `Last bar ${formatTime(lastBar)}` : 'Waiting for a bar to close'),
  ];
  return (
    <Stack component="article" aria-label={deployment.name} px="md" py="sm" gap={4}>
      <Group gap="xs">
        <Strong>{deployment.name}</Strong>
        <Tag color={state === 'running' ? 'teal' : state === 'failed' ? 'red' : 'gray'}>{capitalised(state)}</Tag>
        <MoneyBadge money={deployment.money} />
        <FeedBadge feed={deployment.feed} />
        <Group gap="xs" ml="auto">
          <Result sessionId={deployment.session_id} />
          {active && (
            <Button variant="subtle" aria-expanded={logOpen} onClick={log.toggle}>
              Log
            </Button>
          )}
          <LinkButton href={`~/sessions/${deployment.session_id}`}>
            {deployment.mode === 'live' ? 'Trades and mandate' : 'Trades'}
          </LinkButton>
          {active && (
            <Button variant="default" loading={stop.isPending} onClick={() => stop.mutate({ deployment_id: id })}>
              Stop
            </Button>
          )}
        </Group>
      </Group>
      <Hint>
        <TextLink href={`~/strategies/${deployment.strategy_id}`}>Revision {deployment.revision}</TextLink>
        {deployment.backtest_id && (
          <>
            {' · '}
            <TextLink href={`~/backtests/${deployment.backtest_id}`}>Its backtest</TextLink>
          </>
        )}
        {facts.map((fact) => fact && ` · ${fact}`)}
      </Hint>
      {deployment.state_reason && <Quoted>{forTrader(deployment.state_reason)}</Quoted>}
      {active && logOpen && <Log id={id} />}
    </Stack>
  );
}

export function DeploymentsScreen() {
  const query = usePages('list_deployments', {}, { refresh: 'ticks' });
  const first = useOperation('list_strategies', { limit: 1 }).data?.strategies[0];
  const [deploying, dialog] = useDisclosure();
  const toBacktests = <LinkButton href="~/backtests">Backtest one first</LinkButton>;
  const empty = (
    <Empty icon={IconRocket} title="Nothing is deployed" action={toBacktests}>
      A deployment runs one revision of a strategy on arriving prices, under your risk limits.
    </Empty>
  );
  return (
    <Screen title="Deployments" actions={<Button onClick={dialog.open}>Deploy a strategy</Button>}>
      <Panel title="Deployed strategies" flush>
        <Paged query={query} rowsOf={(page) => page.deployments} empty={empty}>
          {(deployments) => (
            <div className="rows">
              {deployments.map((deployment) => (
                <Row key={deployment.id} deployment={deployment} />
              ))}
            </div>
          )}
        </Paged>
      </Panel>
      <ThresholdsPanel />
      {deploying && <DeployDialog initial={choiceOf(first?.id ?? STARTER_STRATEGY_ID)} onClose={dialog.close} />}
    </Screen>
  );
}
