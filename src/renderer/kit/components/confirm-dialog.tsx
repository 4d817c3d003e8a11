import { Button, Group, Modal, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTask } from '../api/client';
import { ArmedButton } from './armed-button';
import { Problem } from './states';

interface Props {
  opened: boolean;
  title: string;
  /** What will follow. */
  children: ReactNode;
  confirm: string;
  /** The dialog closes once this is done, and shows its refusal otherwise. */
  run(): Promise<unknown>;
  onClose(): void;
}

function Question({ title, children, confirm, run, onClose }: Props) {
  const task = useTask(() => run().then(onClose), { inline: true });
  return (
    <Modal opened onClose={onClose} title={title}>
      <Stack gap="md">
        <Text size="sm">{children}</Text>
        <Problem>{task.error}</Problem>
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <ArmedButton color="red.9" loading={task.isPending} onClick={() => task.mutate()}>
            {confirm}
          </ArmedButton>
        </Group>
      </Stack>
    </Modal>
  );
}

/** Asks before something that cannot be undone. */
export const ConfirmDialog = (props: Props) => props.opened && <Question {...props} />;
