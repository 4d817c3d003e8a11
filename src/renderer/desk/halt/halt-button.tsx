import { Button, Group, Modal, Stack, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconHandStop } from '@tabler/icons-react';
import type { Output } from '#shared/catalogue';
import { useAction, useOperation } from '../../kit/api/client';
import { Quoted } from '../../kit/components/layout';
import { formatTime } from '../../kit/format/times';
import { FlattenChoices, useFlattening } from './flatten-choices';

function HaltedChoices({ halt, onClose }: { halt: NonNullable<Output<'get_halt'>['halt']>; onClose(): void }) {
  const lift = useAction('lift_halt');
  const flattening = useFlattening().length > 0;
  return (
    <Stack gap="sm">
      <Text size="sm">
        {halt.by.kind === 'person' ? 'You' : halt.by.name} halted trading on {formatTime(halt.at)}. Sessions are stopped
        and no account takes new entries. Closing and tightening stops still work.
      </Text>
      {halt.by.kind !== 'person' && <Quoted>{halt.reason}</Quoted>}
      <FlattenChoices />
      <Group justify="flex-end" gap="xs" mt="xs">
        <Button variant="subtle" disabled={flattening} onClick={() => lift.mutate({}, { onSuccess: onClose })}>
          Lift the halt
        </Button>
        <Button onClick={onClose}>Keep it halted</Button>
      </Group>
    </Stack>
  );
}

/** Halting takes one click, since it can only make things safer. What to do with open trades is asked afterwards. */
export function HaltButton() {
  const halt = useOperation('get_halt', {}).data?.halt;
  const flattening = useFlattening().length > 0;
  const engage = useAction('halt_trading');
  const [asking, { open, close }] = useDisclosure();
  return (
    <>
      <Button
        {...(halt ? { color: 'red.9' } : { variant: 'default', c: 'var(--cs-down)' })}
        leftSection={<IconHandStop size={15} />}
        onClick={() => (halt ? open() : engage.mutate({ reason: 'Halted from the top bar.' }, { onSuccess: open }))}
      >
        {flattening ? 'Flattening' : halt ? 'Halted' : 'Halt'}
      </Button>
      <Modal opened={asking && Boolean(halt)} onClose={close} title="Trading is halted">
        {halt && <HaltedChoices halt={halt} onClose={close} />}
      </Modal>
    </>
  );
}
