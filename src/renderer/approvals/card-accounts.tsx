import { Group, Stack, Text } from '@mantine/core';
import type { LegView } from '../../shared/catalogue/execution';
import { MoneyBadge, Tag } from '../components/badges';
import { Amount, formatLots } from '../components/figures';
import { useAccounts } from '../state/desk';

const OUTCOMES: Partial<Record<LegView['status'], [label: string, color: string]>> = {
  done: ['Done', 'teal'],
  failed: ['Failed', 'red'],
  not_sent: ['Not sent', 'gray'],
  unknown: ['Unknown', 'red'],
};

/** Every account that a copied order goes to, with its size. Shows nothing for an order on one account. */
export function CardAccounts({ legs }: { legs: LegView[] }) {
  const accounts = useAccounts();
  if (new Set(legs.map(({ account_id }) => account_id)).size < 2) return null;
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
