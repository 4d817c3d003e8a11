import { Button, Group, Modal, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import { PROVIDER_FACTS, type ProviderView } from '#shared/catalogue/providers';
import { isUnconfined } from '#shared/local-agents';
import { call, useAction } from '../../kit/api/client';
import { ConfirmDialog } from '../../kit/components/confirm-dialog';
import { Hint, Strong } from '../../kit/components/layout';
import { Problem } from '../../kit/components/states';
import { formatCost, formatLatency } from '../../kit/format/figures';
import { ESTIMATED } from './health-panel';
import { ProviderForm } from './provider-form';

const KEY_SOURCES = { keyring: 'key in the keyring', environment: 'key from the environment' };

const FORMATS = {
  json_schema: '',
  json_object: ' Its server takes no schema, so it is asked in JSON mode.',
  text: ' Its server has no JSON mode, so it is asked in plain text.',
};

export function ProviderRow({ provider }: { provider: ProviderView }) {
  const { id: provider_id, name, key_source, daily_limit_usd: limit } = provider;
  const [dialog, setDialog] = useState<'edit' | 'remove' | null>(null);
  const close = () => setDialog(null);
  const test = useAction('test_provider');
  const attempt = test.data?.attempt;
  const hosted = [
    provider.model,
    key_source ? KEY_SOURCES[key_source] : 'no key',
    limit !== null && `up to ${formatCost(limit)} a day`,
    (provider.input_usd_per_million === null || provider.output_usd_per_million === null) && 'no prices',
  ];
  const local = [provider.command, isUnconfined(provider) && 'keeps its own tools, so for the Copilot only'];
  const details = [PROVIDER_FACTS[provider.kind].label, ...(provider.kind === 'local' ? local : hosted)];
  return (
    <Stack component="li" aria-label={name} gap={6} px="md" py="xs">
      <Group wrap="nowrap" gap="xs">
        <Stack gap={0} flex={1} miw={0}>
          <Strong truncate>{name}</Strong>
          <Hint>{details.filter(Boolean).join(' · ')}</Hint>
        </Stack>
        <Button variant="default" loading={test.isPending} onClick={() => test.mutate({ provider_id })}>
          Test
        </Button>
        <Button variant="default" onClick={() => setDialog('edit')}>
          Edit
        </Button>
        <Button variant="default" onClick={() => setDialog('remove')}>
          Remove
        </Button>
      </Group>
      {attempt?.failure && <Problem>{attempt.message}</Problem>}
      {test.data && attempt?.failure === null && (
        <Text size="sm" c="var(--cs-up)" role="status">
          It works: {attempt.model} answered in {formatLatency(attempt.latency_ms)}.{FORMATS[test.data.format]}
          {attempt.estimated && ` It ${ESTIMATED}`}
        </Text>
      )}
      <Modal opened={dialog === 'edit'} onClose={close} title={`Edit ${name}`} size="lg">
        <ProviderForm
          provider={provider}
          onSaved={() => {
            test.reset();
            close();
          }}
        />
      </Modal>
      <ConfirmDialog
        opened={dialog === 'remove'}
        title={`Remove ${name}?`}
        confirm="Remove provider"
        run={() => call('delete_provider', { provider_id })}
        onClose={close}
      >
        Its saved key is deleted too. Past cycles keep their record.
      </ConfirmDialog>
    </Stack>
  );
}
