import { Button, Code } from '@mantine/core';
import type { DeploymentView } from '#shared/catalogue/strategies';
import { isActiveState } from '#shared/session-states';
import { useAction } from '../../kit/api/client';
import { FeedBadge, MoneyBadge, Tag } from '../../kit/components/badges';
import { Hint, LinkButton, Quoted, TextLink } from '../../kit/components/layout';
import { spellParams } from '../../kit/components/strategy-fields';
import { formatTime } from '../../kit/format/times';
import { capitalised, forTrader } from '../../kit/format/wording';
import { itemPath } from '../../library/editor/item-path';

type Props = { deployment: DeploymentView };

const isActive = ({ state }: DeploymentView) => isActiveState(state);

export function DeploymentBadges({ deployment: { state, money, feed } }: Props) {
  return (
    <>
      <Tag color={state === 'running' ? 'teal' : state === 'failed' ? 'red' : 'gray'}>{capitalised(state)}</Tag>
      <MoneyBadge money={money} />
      <FeedBadge feed={feed} />
    </>
  );
}

export function DeploymentActions({ deployment }: Props) {
  const stop = useAction('stop_deployment');
  return (
    <>
      <LinkButton href={`~/sessions/${deployment.session_id}`}>
        {deployment.mode === 'live' ? 'Trades and mandate' : 'Trades'}
      </LinkButton>
      {isActive(deployment) && (
        <Button
          variant="default"
          loading={stop.isPending}
          onClick={() => stop.mutate({ deployment_id: deployment.id })}
        >
          Stop
        </Button>
      )}
    </>
  );
}

export function DeploymentFacts({ deployment }: Props) {
  const { revision, last_bar_closed_at: lastBar } = deployment;
  const facts = [
    spellParams(deployment.params),
    `${deployment.open_trades} open`,
    `Deployed ${formatTime(deployment.created_at)}`,
    lastBar ? `Last bar ${formatTime(lastBar)}` : isActive(deployment) && 'Waiting for a bar to close',
  ];
  return (
    <>
      <Hint>
        <TextLink href={itemPath('strategy', deployment.strategy_id, revision)}>Revision {revision}</TextLink>
        {deployment.backtest_id && (
          <>
            {' · '}
            <TextLink href={`~/backtests/${deployment.backtest_id}`}>Its backtest</TextLink>
          </>
        )}
        {facts.map((fact) => fact && ` · ${fact}`)}
      </Hint>
      {deployment.state_reason && <Quoted>{forTrader(deployment.state_reason)}</Quoted>}
    </>
  );
}

export const LogLines = ({ log }: { log: string[] }) => (
  <Code block style={{ whiteSpace: 'pre-wrap' }}>
    {log.map(forTrader).join('\n') || 'Nothing has been logged.'}
  </Code>
);
