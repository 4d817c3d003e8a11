import { PasswordInput, SimpleGrid, TextInput } from '@mantine/core';
import type { MailServer } from '#shared/catalogue/alerts';
import { GMAIL_ADVICE, isGmail, isOutlookCom, OUTLOOK_ADVICE } from '#shared/mail-providers';
import { call } from '../../kit/api/client';
import { refuse } from '../../kit/api/refusals';
import { Hint } from '../../kit/components/layout';
import { NumberField } from '../../kit/components/number-field';
import { ChoiceField } from '../../kit/components/picker';
import { Form, Submit } from '../../kit/forms/form';
import { useForm } from '../../kit/forms/use-form';
import { ChannelPanel } from './channel-panel';

const BLANK: MailServer = { host: '', port: 587, security: 'starttls', user: '', from: '', to: '' };
const SECURITY = {
  starttls: 'STARTTLS (port 587)',
  tls: 'TLS (port 465)',
  none: 'None (this machine only)',
};

export function EmailPanel({ server }: { server: MailServer | null }) {
  const form = useForm({
    initial: { ...(server ?? BLANK), password: '' },
    keepAs: 'email',
    secrets: ['password'],
    save({ password, ...settings }) {
      if (isOutlookCom(settings.host)) throw refuse('host', 'Outlook.com refuses passwords.');
      return call('connect_email', { ...settings, password: password || undefined });
    },
  });
  const field = (name: keyof typeof form.values, label: string) => ({ size: 'xs', label, ...form.getInputProps(name) });
  return (
    <ChannelPanel service="email" connected={server !== null}>
      <Hint>
        {GMAIL_ADVICE} {OUTLOOK_ADVICE}
      </Hint>
      <Form form={form}>
        <SimpleGrid cols={3} spacing="xs">
          <TextInput {...field('host', 'SMTP server')} />
          <NumberField {...field('port', 'Port')} decimals={0} />
          <ChoiceField {...field('security', 'Encryption')} options={SECURITY} />
          <TextInput {...field('user', 'User name')} />
          <PasswordInput
            {...field('password', isGmail(form.values.host) ? 'App password' : 'Password')}
            placeholder={server?.user ? 'Unchanged' : undefined}
          />
          <div />
          <TextInput {...field('from', 'From')} />
          <TextInput {...field('to', 'To')} />
          <Submit form={form} ml="auto" mt="auto">
            Save
          </Submit>
        </SimpleGrid>
      </Form>
    </ChannelPanel>
  );
}
