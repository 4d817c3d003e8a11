import { Checkbox, Code, Switch, Text } from '@mantine/core';
import { useState } from 'react';
import type { Output } from '#shared/catalogue';
import { call, useAction } from '../../kit/api/client';
import { formatTime } from '../../kit/format/times';
import { ChannelPanel } from './channel-panel';
import { SecretForm } from './secret-form';

const APPROVALS = {
  label: 'Approve and reject cards from this phone',
  description: 'Whoever holds that Telegram account can then approve real orders, and can do nothing else.',
};

export function TelegramPanel({
  has_token,
  paired_with,
  approvals,
  problem,
}: Output<'get_alert_settings'>['telegram']) {
  const [pairing, setPairing] = useState<Output<'pair_telegram'>>();
  const allow = useAction('set_phone_approvals');
  const [withApprovals, setWithApprovals] = useState(false);

  return (
    <ChannelPanel service="telegram" connected={paired_with !== null} problem={problem}>
      {paired_with !== null ? (
        <>
          <Text size="sm">Paired with {paired_with}.</Text>
          <Switch
            {...APPROVALS}
            checked={approvals}
            onChange={(event) => allow.mutate({ enabled: event.currentTarget.checked })}
          />
        </>
      ) : (
        <>
          <SecretForm
            field="bot_token"
            label="Bot token"
            description="In Telegram, send /newbot to @BotFather, and paste the token that it gives you."
            saved={has_token}
            optional={has_token}
            action="Get a pairing code"
            save={(token) =>
              call('pair_telegram', { bot_token: token || undefined, approvals: withApprovals }).then(setPairing)
            }
          />
          <Checkbox
            size="xs"
            {...APPROVALS}
            disabled={pairing !== undefined}
            checked={withApprovals}
            onChange={(event) => setWithApprovals(event.currentTarget.checked)}
          />
          {pairing && (
            <Text size="sm" role="status">
              Send{' '}
              <Code fz="lg" fw={700}>
                {pairing.code}
              </Code>{' '}
              to @{pairing.bot} from your own Telegram account. It works once, until {formatTime(pairing.expires_at)}.
            </Text>
          )}
        </>
      )}
    </ChannelPanel>
  );
}
