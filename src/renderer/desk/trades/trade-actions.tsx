import { Button, Group } from '@mantine/core';
import type { Output } from '#shared/catalogue';
import { showError } from '../../kit/api/client';
import { editRules, replaceOrder } from '../ticket/edits';
import { type ChangeDraft, openChangeTicket } from '../ticket/tickets';

/** Each opens a ticket, which previews what it would do. */
export function TradeActions({ trade }: { trade: Output<'get_trade'>['trade'] }) {
  if (trade.status !== 'open' && trade.status !== 'pending') return null;
  const ticket = (action: ChangeDraft['action']) => () => openChangeTicket({ trade, action });
  const actions = {
    'Change levels': ticket('modify'),
    [trade.plan.rules ? 'Change rules' : 'Add rules']: () => editRules(trade),
    ...(trade.status === 'open'
      ? { Reverse: ticket('reverse'), 'Close all or part': ticket('close') }
      : { Replace: () => replaceOrder(trade).catch(showError), 'Cancel order': ticket('cancel') }),
  };
  return (
    <Group gap="xs">
      {Object.entries(actions).map(([label, open]) => (
        <Button key={label} variant="default" onClick={open}>
          {label}
        </Button>
      ))}
    </Group>
  );
}
