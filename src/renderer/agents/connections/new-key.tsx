import { Button, Code, Group, Modal, Stack, Text, TextInput } from '@mantine/core';
import { useState } from 'react';
import { SCOPES, type Scope } from '#shared/catalogue/access';
import { useAction } from '../../kit/api/client';
import { CopyTextButton } from '../../kit/components/copy-text-button';
import { Problem } from '../../kit/components/states';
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
  const [name, setName] = useState('');
  const [scopes, setScopes] = useState<Scope[]>(['mcp:read']);
  const create = useAction('create_access_key', { inline: true });
  return (
    <Modal opened onClose={onClose} closeOnClickOutside={!create.data} title="New key" size={520}>
      {create.data ? (
        <ShownOnce secret={create.data.key} onClose={onClose} />
      ) : (
        <Stack gap="sm">
          <TextInput
            label="Name"
            description="Cards and the audit record show it."
            data-autofocus
            maxLength={60}
            value={name}
            onChange={(event) => setName(event.currentTarget.value)}
          />
          <ScopeChoice offered={SCOPES} value={scopes} onChange={setScopes} />
          {create.error && <Problem>{create.error.message}</Problem>}
          <Group justify="flex-end">
            <Button
              disabled={!name.trim() || scopes.length === 0}
              loading={create.isPending}
              onClick={() => create.mutate({ name, scopes })}
            >
              Make the key
            </Button>
          </Group>
        </Stack>
      )}
    </Modal>
  );
}
