import { Modal } from '@mantine/core';
import { ChangeTicket } from './change-ticket';
import { OrderTicket } from './order-ticket';
import { closeTickets, useTickets } from './tickets';

const CHANGE_TITLES = { modify: 'Change levels', close: 'Close position', cancel: 'Cancel order' };

export function TicketDialogs() {
  const { order, change } = useTickets();
  return (
    <>
      <Modal
        opened={order !== null}
        onClose={closeTickets}
        title={order?.replaces ? 'Edit the proposal' : 'New order'}
        zIndex={250}
      >
        {order && <OrderTicket draft={order} onSent={closeTickets} />}
      </Modal>
      <Modal
        opened={change !== null}
        onClose={closeTickets}
        title={change && CHANGE_TITLES[change.action]}
        zIndex={250}
      >
        {change && <ChangeTicket draft={change} onSent={closeTickets} />}
      </Modal>
    </>
  );
}
