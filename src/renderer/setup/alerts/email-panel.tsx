import { Button, PasswordInput, Select, SimpleGrid, Text, TextInput } from '@mantine/core';
import { isEmail, isInRange, useForm } from '@mantine/form';
import type { MailServer } from '#shared/catalogue/alerts';
import { GMAIL_ADVICE, isGmail, isOutlookCom, OUTLOOK_ADVICE } from '#shared/mail-providers';
import { useAction } from '../../kit/api/client';
import { NumberField } from '../../kit/components/number-field';
import { ChannelPanel } from './channel-panel';

const BLANK: MailServer = { host: '', port: 587, security: 'starttls', user: '', from: '', to: '' };
const SECURITY = [
  { value: 'starttls', label: 'STARTTLS (port 587)' },
  { value: 'tls', label: 'TLS (port 465)' },
  { value: 'none', label: 'None (this machine only)' },
];

function hostProblem(host: string): string | null {
  if (!host.trim()) return 'Name the server.';
  return isOutlookCom(host) ? 'Outlook.com refuses passwords.' : null;
}

export function EmailPanel({ server }: { server: MailServer | null }) {
  const connect = useAction('connect_email', { inline: true });
  const form = useForm({
    initialValues: { ...(server ?? BLANK), password: '' },
    validate: {
      host: hostProblem,
      port: isInRange({ min: 1, max: 65_535 }, 'From 1 to 65535.'),
      from: isEmail('Give one email address.'),
      to: isEmail('Give one email address.'),
    },
  });
  const field = (name: keyof typeof form.values, label: string) => ({ size: 'xs', label, ...form.getInputProps(name) });
  const submit = form.onSubmit(({ password, ...settings }) =>
    connect.mutate(
      { ...settings, password: password || undefined },
      { onSuccess: () => form.setFieldValue('password', '') },
    ),
  );
  return (
    <ChannelPanel service="email" connected={server !== null} problem={connect.error?.message}>
      <Text size="xs" c="dimmed">
        {GMAIL_ADVICE} {OUTLOOK_ADVICE}
      </Text>
      <form onSubmit={submit}>
        <SimpleGrid cols={3} spacing="xs">
          <TextInput {...field('host', 'SMTP server')} />
          <NumberField {...field('port', 'Port')} decimals={0} />
          <Select {...field('security', 'Encryption')} data={SECURITY} allowDeselect={false} />
          <TextInput {...field('user', 'User name')} />
          <PasswordInput
            {...field('password', isGmail(form.values.host) ? 'App password' : 'Password')}
            placeholder={server?.user ? 'Unchanged' : undefined}
          />
          <div />
          <TextInput {...field('from', 'From')} />
          <TextInput {...field('to', 'To')} />
          <Button type="submit" ml="auto" mt="auto" loading={connect.isPending}>
            Save
          </Button>
        </SimpleGrid>
      </form>
    </ChannelPanel>
  );
}
