import { Button, Group, PasswordInput } from '@mantine/core';
import { type FormEvent, useState } from 'react';

interface Props {
  label: string;
  description: string;
  /** One is stored already. */
  saved: boolean;
  /** The form may be sent empty, to use the stored one. */
  optional?: boolean;
  action: string;
  busy: boolean;
  onSubmit(secret: string, then: { onSuccess(): void }): void;
}

/** One secret and its button. The field is emptied once the app has taken it. */
export function SecretForm({ saved, optional = false, action, busy, onSubmit, ...words }: Props) {
  const [secret, setSecret] = useState('');
  function submit(event: FormEvent): void {
    event.preventDefault();
    onSubmit(secret.trim(), { onSuccess: () => setSecret('') });
  }
  return (
    <Group component="form" onSubmit={submit} gap="xs" align="flex-end">
      <PasswordInput
        {...words}
        flex={1}
        size="xs"
        placeholder={saved ? 'Saved' : undefined}
        value={secret}
        onChange={(event) => setSecret(event.currentTarget.value)}
      />
      <Button type="submit" disabled={!optional && !secret.trim()} loading={busy}>
        {action}
      </Button>
    </Group>
  );
}
