import { Button, Code, Group, Modal, Stack, Text, TextInput } from '@mantine/core';
import { SCOPES, type Scope } from '#shared/catalogue/access';
import { call } from '../../kit/api/client';
import { CopyTextButton } from '../../kit/components/copy-text-button';
import { Form } from '../../kit/forms/form';
import { useForm } from '../../kit/forms/use-form';
import { ScopeChoice } from './scope-choice';

function ShownOnce({ secret, onClose }: { secret: string; onClose(): void }) {
  return (
    <Stack gap="sm">
      <Text size="sm">Copy it now: it is not stored, and will not be shown again. Send it as a Bearer token.</Text>
      <Code p="xs" style={{ overflowWrap: 'anywhere' }}>
        {secret}
      </Code>
      <Group justify="flex-end" gap="xs">
        <CopyTextButton text={secret}>Copy</CopyTextButton>
        <Button onClick={onClose}>Done</Button>
      </Group>
    </Stack>
  );
}

export function NewKeyDialog({ onClose }: { onClose(): void }) {
  const form = useForm({
    initial: { name: '', scopes: ['mcp:read'] as Scope[] },
    save: (values) => call('create_access_key', values),
  });
  const { name, scopes } = form.values;
  return (
    <Modal opened onClose={onClose} closeOnClickOutside={!form.result} title="New key" size={520}>
      {form.result ? (
        <ShownOnce secret={form.result.key} onClose={onClose} />
      ) : (
        <Form form={form} submit="Make the key" disabled={!name.trim() || scopes.length === 0}>
          <TextInput
            label="Name"
            description="Cards and the audit record show it."
            data-autofocus
            maxLength={60}
            {...form.getInputProps('name')}
          />
          <ScopeChoice offered={SCOPES} value={scopes} onChange={(chosen) => form.setValues({ scopes: chosen })} />
        </Form>
      )}
    </Modal>
  );
}
