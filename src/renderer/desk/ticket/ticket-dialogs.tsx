import { Modal } from '@mantine/core';
import { BulkTicket } from './bulk-ticket';
import { ChangeTicket } from './change-ticket';
import { OrderTicket } from './order-ticket';
import { type ChangeDraft, closeTickets, useTickets } from './tickets';

const CHANGE_TITLES: Record<ChangeDraft['action'], string> = {
  modify: 'Change levels',
  close: 'Close position',
  cancel: 'Cancel order',
  set_exits: 'Exit rules',
  reverse: 'Reverse position',
};

/** A stray click beside it must not throw away a plan. */
const DIALOG = { onClose: closeTickets, closeOnClickOutside: false, size: 'auto', zIndex: 250 };

export function TicketDialogs() {
  const { order, change, bulk } = useTickets();
  return (
    <>
      <Modal opened={order !== null} title={order?.proposalId ? 'Edit the proposal' : 'New order'} {...DIALOG}>
        {order && <OrderTicket draft={order} onSent={closeTickets} />}
      </Modal>
      <Modal opened={change !== null} title={change && CHANGE_TITLES[change.action]} {...DIALOG}>
        {change && <ChangeTicket draft={change} onSent={closeTickets} />}
      </Modal>
      <Modal opened={bulk !== null} title="Bulk actions" {...DIALOG}>
        {bulk && <BulkTicket draft={bulk} onSent={closeTickets} />}
      </Modal>
    </>
  );
}
