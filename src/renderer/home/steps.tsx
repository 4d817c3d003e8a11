import type { ReactNode } from 'react';
import type { Output } from '#shared/catalogue';
import { type LimitName, NO_LIMITS } from '#shared/limits';
import { isTestSource, TestAlertButton } from '../agents/signals/test-alert-button';
import { useOperation } from '../kit/api/client';
import { LinkButton } from '../kit/components/layout';
import { showTab } from '../kit/components/tab-strip';
import { TestProposalButton } from '../kit/components/test-proposal-button';
import { showAccount, useAccount, useBrokerAccounts } from '../kit/state/desk';

export interface Step {
  done: boolean;
  title: string;
  text: string;
  action?: ReactNode;
}

/** Where a newcomer's trades will come from. */
export const WAYS = { agent: 'With an AI agent', alerts: 'With TradingView alerts' };

function useBrokerSteps(): Step[] {
  const shown = useAccount();
  const bound = useBrokerAccounts();
  const broker = bound.find(({ id }) => id === shown?.id) ?? bound[0];
  const own = useOperation('get_risk_settings', broker ? { account_id: broker.id } : null).data?.limits;

  function openLimits(): void {
    if (broker) showAccount(broker.id);
    showTab('risk', 'Account limits');
  }

  return [
    {
      done: broker !== undefined,
      title: 'Connect MetaTrader 5 or NinjaTrader',
      text: 'Start with a demo account or Sim101. No password is asked for.',
      action: <LinkButton href="/accounts">Connect an account</LinkButton>,
    },
    {
      done: Object.entries(own ?? {}).some(([name, value]) => String(value) !== String(NO_LIMITS[name as LimitName])),
      title: 'Set that account’s limits',
      text: 'On a challenge, start from your prop firm’s preset.',
      action: (
        <LinkButton href="/risk" onClick={openLimits}>
          Set the limits
        </LinkButton>
      ),
    },
  ];
}

export function useSteps(done: Output<'get_checklist'>): Record<keyof typeof WAYS, Step[]> {
  const brokerSteps = useBrokerSteps();
  const sources = useOperation('list_signal_sources', {}).data?.sources ?? [];
  const countersign = {
    done: done.trade_approved,
    title: 'Countersign it',
    text: 'Approve on the card, on the toast or in Messages, and watch it fill.',
  };
  return {
    agent: [
      {
        done: done.proposal_seen,
        title: 'See a proposal',
        text: 'A test agent proposes a small trade on the practice account. No terminal or key is needed.',
        action: <TestProposalButton variant={done.proposal_seen ? 'default' : 'filled'} />,
      },
      countersign,
      ...brokerSteps,
      {
        done: done.agent_connected,
        title: 'Connect your own agent',
        text: 'One click adds Countersign to Claude, Codex, Gemini CLI, Cursor or VS Code.',
        action: <LinkButton href="/connect">Connect an agent</LinkButton>,
      },
      {
        done: done.history_imported,
        title: 'Import real prices',
        text: 'Replay them on the practice account, or backtest a strategy on them.',
        action: <LinkButton href="/history">Import a file</LinkButton>,
      },
    ],
    alerts: [
      {
        done: done.alert_seen,
        title: 'See an alert become a proposal',
        text: 'A test alert asks for one MES contract on a practice futures account. No broker is needed.',
        action: <TestAlertButton variant={done.alert_seen ? 'default' : 'filled'} />,
      },
      countersign,
      ...brokerSteps,
      {
        done: !sources.every(isTestSource),
        title: 'Make a source for your own alerts',
        text: 'It gives you a webhook address. Messages for CrossTrade, PineConnector or TradersPost work too.',
        action: <LinkButton href="/signals">Make a source</LinkButton>,
      },
    ],
  };
}
