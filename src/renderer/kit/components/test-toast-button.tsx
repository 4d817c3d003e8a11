import { Button } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { useAction } from '../api/client';

const WORKED = { color: 'teal', title: 'Toasts work', message: 'Their buttons reach the app.' };
const UNANSWERED = {
  color: 'yellow',
  title: 'The toast was not pressed',
  message: 'If none appeared, turn off Do Not Disturb and allow notifications. Cards and Messages work without them.',
  autoClose: false,
};

export function TestToastButton() {
  const send = useAction('send_test_toast');
  return (
    <Button
      variant="default"
      disabled={send.isPending}
      onClick={() => send.mutate({}, { onSuccess: ({ pressed }) => notifications.show(pressed ? WORKED : UNANSWERED) })}
    >
      {send.isPending ? 'Press the toast’s button…' : 'Test toasts'}
    </Button>
  );
}
