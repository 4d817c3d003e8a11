import { Badge, Group, Text } from '@mantine/core';
import type { TradeView } from '#shared/catalogue/trades';
import type { RequestStatus } from '#shared/request-states';
import type { FeedKind, MoneyKind, Side } from '#shared/trading';
import { formatVolume } from '#shared/volumes';

const WHOLE = { flexShrink: 0, minWidth: 'max-content' };

export function Tag({ color, children }: { color: string; children: string }) {
  return (
    <Badge color={color} tt="none" fw={600} style={WHOLE}>
      {children}
    </Badge>
  );
}

/** How one state of a thing is shown. */
export type Look = readonly [label: string, color: string];

export const StateTag = ({ look: [label, color] }: { look: Look }) => <Tag color={color}>{label}</Tag>;

const PLAY_MONEY = { virtual: ['Virtual', 'grape'], practice: ['Practice', 'indigo'], demo: ['Demo', 'cyan'] } as const;

/** Real money is the only solid badge in the app. */
export function MoneyBadge({ money }: { money: MoneyKind }) {
  if (money !== 'real') return <StateTag look={PLAY_MONEY[money]} />;
  return (
    <Badge variant="filled" color="yellow.5" c="black" style={WHOLE}>
      Real money
    </Badge>
  );
}

export function FeedBadge({ feed }: { feed: FeedKind }) {
  return feed === 'broker' ? null : (
    <Tag color="gray">{feed === 'replay' ? 'Replayed prices' : 'Simulated prices'}</Tag>
  );
}

export function SideLabel({ side }: { side: Side }) {
  return (
    <Text span inherit fw={600} c={side === 'buy' ? 'var(--cs-up)' : 'var(--cs-down)'}>
      {side === 'buy' ? 'Buy' : 'Sell'}
    </Text>
  );
}

export const STATUS_LOOKS: Record<RequestStatus, Look> = {
  awaiting_approval: ['Awaiting you', 'indigo'],
  approved: ['Approved', 'indigo'],
  sending: ['Sending', 'indigo'],
  unknown: ['Outcome unknown', 'red'],
  done: ['Done', 'teal'],
  failed: ['Failed', 'red'],
  denied: ['Denied', 'red'],
  rejected: ['Rejected', 'gray'],
  expired: ['Expired', 'gray'],
  withdrawn: ['Withdrawn', 'gray'],
};

export const StatusBadge = ({ status }: { status: RequestStatus }) => <StateTag look={STATUS_LOOKS[status]} />;

export function TradeHeading({
  side,
  volume,
  unit,
  symbol,
  money,
  feed,
}: Pick<TradeView, 'side' | 'volume' | 'unit' | 'symbol' | 'money' | 'feed'>) {
  return (
    <Group gap="xs">
      <Text size="xl" fw={600}>
        <SideLabel side={side} /> {formatVolume(volume, unit)} {symbol}
      </Text>
      <MoneyBadge money={money} />
      <FeedBadge feed={feed} />
    </Group>
  );
}
