import { Button, Group, Modal, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconHandStop } from '@tabler/icons-react';
import { useAction, useOperation } from '../api/client';
import { formatTime } from '../components/figures';
import { Quoted } from '../components/layout';

/** Halting takes one click, since it can only make things safer. Lifting a halt asks first. */
export function HaltButton() {
  const halt = useOperation('get_halt', {}).data?.halt;
  const engage = useAction('halt_trading');
  const lift = useAction('lift_halt');
  const [asking, { open, close }] = useDisclosure();

  if (!halt) {
    return (
      <Button
        variant="default"
        c="var(--cs-down)"
        leftSection={<IconHandStop size={15} />}
        onClick={() => engage.mutate({ reason: 'Halted from the top bar.' })}
      >
        Halt
      </Button>
    );
  }
  return (
    <>
      <Button color="red.9" leftSection={<IconHandStop size={15} />} onClick={open}>
        Halted
      </Button>
      <Modal opened={asking} onClose={close} title="Trading is halted">
        <Text size="sm" mb="xs">
          {halt.by.kind === 'person' ? 'You' : halt.by.name} halted trading on {formatTime(halt.at)}. No account takes
          new entries; closing and tightening stops still work.
        </Text>
        <Quoted>{halt.reason}</Quoted>
        <Group justify="flex-end" mt="md" gap="xs">
          <Button variant="default" onClick={close}>
            Keep it halted
          </Button>
          <Button onClick={() => lift.mutate({}, { onSuccess: close })}>Lift the halt</Button>
        </Group>
      </Modal>
    </>
  );
}
