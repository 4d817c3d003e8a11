import { Button, type ButtonProps } from '@mantine/core';
import { useAction } from '../api/client';

export function TestProposalButton(props: ButtonProps) {
  const send = useAction('send_test_proposal');
  return (
    <Button loading={send.isPending} onClick={() => send.mutate({})} {...props}>
      Send a test proposal
    </Button>
  );
}
