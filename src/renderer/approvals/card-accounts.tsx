import { Group, Stack, Text } from '@mantine/core';
import type { LegView } from '../../shared/catalogue/execution';
import { formatLots } from '../../shared/units';
import { MoneyBadge, Tag } from '../components/badges';
import { Amount } from '../components/figures';
import { useAccounts } from '../state/desk';

const OUTCOMES: Partial<Record<LegView['status'], [label: string, color: string]>> = {
  done: ['Done', 'teal'],
  failed: ['Failed', 'red'],
  not_sent: ['Not sent', 'gray'],
  unknown: ['Unknown', 'red'],
};

export const isCopied = (legs: LegView[]): boolean => new Set(legs.map(({ account_id }) => account_id)).size > 1;

/** What the real-money accounts can lose together, in each of their currencies. */
export function RealMoneyAtRisk({ legs }: { legs: LegView[] }) {
  const accounts = useAccounts();
  const totals = new Map<string, number>();
  for (const { account_id, risk_amount } of legs) {
    const account = accounts.find(({ id }) => id === account_id);
    if (account?.money !== 'real') continue;
    totals.set(account.currency, (totals.get(account.currency) ?? 0) + (risk_amount ?? Number.POSITIVE_INFINITY));
  }
  if (totals.size === 0) return null;
  return (
    <Group gap={6} fz="sm" fw={600}>
      Real money at risk, in all:
      {[...totals].map(([currency, total]) =>
        Number.isFinite(total) ? (
          <Amount key={currency} value={total} currency={currency} c="var(--cs-down)" />
        ) : (
          `no limit in ${currency} `
        ),
      )}
    </Group>
  );
}

/** Every account that a copied order goes to, with its size. Shows nothing for an order on one account. */
export function CardAccounts({ legs }: { legs: LegView[] }) {
  const accounts = useAccounts();
  if (!isCopied(legs)) return null;
  return (
    <Stack component="ul" aria-label="Accounts" gap={3} m={0} p={0}>
      {legs.map((leg) => {
        const account = accounts.find(({ id }) => id === leg.account_id);
        const outcome = OUTCOMES[leg.status];
        return (
          <Group component="li" key={`${leg.account_id}:${leg.trade_id}`} gap={6} wrap="nowrap" fz="xs">
            {account && <MoneyBadge money={account.money} />}
            <Text inherit flex={1} truncate>
              {account?.name}
            </Text>
            <Text inherit fw={600} style={{ whiteSpace: 'nowrap' }}>
              {formatLots(leg.volume)} {leg.symbol}
            </Text>
            {outcome ? (
              <Tag color={outcome[1]}>{outcome[0]}</Tag>
            ) : (
              account &&
              leg.risk_amount !== null && (
                <Amount
                  value={leg.risk_amount}
                  currency={account.currency}
                  c="var(--cs-down)"
                  style={{ whiteSpace: 'nowrap' }}
                />
              )
            )}
          </Group>
        );
      })}
    </Stack>
  );
}
