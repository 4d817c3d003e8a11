import { Tabs } from '@mantine/core';
import { useLocation } from 'wouter';
import { MoneyBadge } from '../../kit/components/badges';
import { Screen } from '../../kit/components/layout';
import { ScopeBar, useScope } from '../../kit/components/scope-bar';
import { Breakdowns } from './breakdowns';
import { Overview } from './overview';
import { Scorecard } from './scorecard';
import { SessionTable } from './session-table';

const TABS = [
  ['/', 'Overview', Overview],
  ['/breakdowns', 'Breakdowns', Breakdowns],
  ['/sessions', 'Sessions', SessionTable],
  ['/scorecard', 'Approval scorecard', Scorecard],
] as const;

export function DashboardScreen() {
  const scope = useScope();
  const [tab, goTo] = useLocation();
  return (
    <Screen title="Dashboard" actions={scope?.money?.map((money) => <MoneyBadge key={money} money={money} />)}>
      <ScopeBar />
      <Tabs value={tab} onChange={(path) => goTo(path ?? '/')} keepMounted={false}>
        <Tabs.List mb="md">
          {TABS.map(([path, label]) => (
            <Tabs.Tab key={path} value={path}>
              {label}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {TABS.map(([path, , Content]) => (
          <Tabs.Panel key={path} value={path}>
            {scope && <Content scope={scope} />}
          </Tabs.Panel>
        ))}
      </Tabs>
    </Screen>
  );
}
