import { Button, type ButtonProps, Modal } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconPlus } from '@tabler/icons-react';
import { ProviderForm } from './provider-form';

export function AddProviderButton(props: ButtonProps) {
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <Button leftSection={<IconPlus size={14} />} onClick={open} {...props}>
        Add a provider
      </Button>
      <Modal opened={opened} onClose={close} title="Add a provider" size="lg">
        <ProviderForm onSaved={close} />
      </Modal>
    </>
  );
}
