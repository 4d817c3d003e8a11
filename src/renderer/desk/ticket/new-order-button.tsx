import { Button } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { useAccount } from '../../kit/state/desk';
import { openOrderTicket } from './tickets';

export function NewOrderButton() {
  const account = useAccount();
  return (
    <Button
      variant="default"
      leftSection={<IconPlus size={14} />}
      disabled={!account}
      onClick={() => account && openOrderTicket({ account_id: account.id })}
    >
      New order
    </Button>
  );
}
