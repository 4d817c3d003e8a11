import { Divider, Group, Stack, Text, Title } from '@mantine/core';
import type { Card } from '#shared/catalogue/approvals';
import { formatLots } from '#shared/units';
import { FeedBadge, MoneyBadge, SideLabel } from '../../kit/components/badges';
import { Hint, QuotedInBrief } from '../../kit/components/layout';
import { RiskFigures } from '../../kit/components/risk-figures';
import { Problem } from '../../kit/components/states';
import { expiryOf, PreviewRows, PreviewWarnings } from '../ticket/preview';
import { CardActions } from './card-actions';
import { CardLevels } from './card-levels';
import { Countdown } from './countdown';

function Headline({ card: { request } }: { card: Card }) {
  const [leg] = request.legs;
  if (leg?.kind !== 'open') return request.summary;
  return (
    <>
      <SideLabel side={leg.side} /> {formatLots(leg.volume)} lots of {leg.symbol}
      {leg.order_type !== 'market' && ` (${leg.order_type})`}
    </>
  );
}

function alreadyOpen({ open_on_symbol: trades, request }: Card): string {
  const symbol = request.legs[0]?.symbol;
  if (trades.length === 0) return `Nothing else is open on ${symbol}.`;
  const listed = trades.map(
    ({ side, volume, status }) => `${side} ${formatLots(volume)}${status === 'pending' ? ' (pending)' : ''}`,
  );
  return `Already open on ${symbol}: ${listed.join(', ')}.`;
}

/** The card has a place of its own for one order's account, size and levels. Several are listed in full. */
function Terms({ card: { preview, request, account_name } }: { card: Card }) {
  const [only, second] = preview.rows;
  if (second) {
    return (
      <>
        {preview.raises_risk && <Hint>That is {account_name} alone. In all, this is sent:</Hint>}
        <PreviewRows preview={preview} />
      </>
    );
  }
  const terms =
    only && [request.action === 'modify' && only.stakes, expiryOf(only), only.rules].filter(Boolean).join(' ');
  return terms && <Text size="xs">{terms}</Text>;
}

export function ApprovalCard({ card }: { card: Card }) {
  const { request, preview } = card;
  return (
    <Stack
      component="article"
      className="panel"
      data-money={request.money}
      aria-label={`Approval: ${request.summary}`}
      p="sm"
      gap={8}
    >
      <Group justify="space-between" wrap="nowrap" gap="xs">
        <Group gap={6} wrap="nowrap" miw={0}>
          <MoneyBadge money={request.money} />
          <FeedBadge feed={request.feed} />
        </Group>
        <Countdown from={request.created_at} until={request.expires_at} />
      </Group>
      <div>
        <Title order={3} fz={request.action === 'open' ? 'xl' : 'lg'} lh={1.3}>
          <Headline card={card} />
        </Title>
        <Hint lineClamp={2}>
          On {card.account_name}, proposed by {request.requested_by.name}
          {card.session_name && ` in “${card.session_name}”`}
        </Hint>
      </div>

      {request.raises_risk ? (
        <RiskFigures figures={card} currency={request.currency} />
      ) : (
        <Text size="sm" c="var(--cs-up)">
          This adds no risk.
        </Text>
      )}
      <Terms card={card} />
      {!request.action.endsWith('_all') && (
        <>
          <Divider color="var(--cs-line)" />
          <CardLevels card={card} />
          <Hint>{alreadyOpen(card)}</Hint>
        </>
      )}
      <PreviewWarnings preview={preview} />
      {card.blockers.map(({ code, message }) => (
        <Problem key={code}>{message}</Problem>
      ))}
      <QuotedInBrief>{request.reasoning}</QuotedInBrief>
      <CardActions card={card} />
    </Stack>
  );
}
