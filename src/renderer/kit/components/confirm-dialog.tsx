import { Button, Group, Modal, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { ArmedButton } from './armed-button';

interface Props {
  title: string;
  /** What will follow. */
  children: ReactNode;
  confirm: string;
  busy: boolean;
  onConfirm(): void;
  onClose(): void;
}

/** Asks before something that cannot be undone. */
export function ConfirmDialog({ title, children, confirm, busy, onConfirm, onClose }: Props) {
  return (
    <Modal opened onClose={onClose} title={title}>
      <Text size="sm">{children}</Text>
      <Group justify="flex-end" gap="xs" mt="md">
        <Button variant="default" onClick={onClose}>
          Cancel
        </Button>
        <ArmedButton color="red.9" loading={busy} onClick={onConfirm}>
          {confirm}
        </ArmedButton>
      </Group>
    </Modal>
  );
}
