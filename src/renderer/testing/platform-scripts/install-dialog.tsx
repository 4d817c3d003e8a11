import { Button, Group, Modal, Radio, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import type { Diagnostic } from '#shared/catalogue/drafts';
import { useAction } from '../../kit/api/client';
import { MoneyBadge } from '../../kit/components/badges';
import { Problem } from '../../kit/components/states';
import { useAccounts } from '../../kit/state/desk';
import { DiagnosticList } from './diagnostic-list';

interface Props {
  draftId: string;
  revision: number;
  warnings: Diagnostic[];
  onClose(): void;
}

export function InstallDialog({ draftId, revision, warnings, onClose }: Props) {
  const accounts = useAccounts().filter(({ terminal }) => terminal);
  const [accountId, setAccountId] = useState('');
  const install = useAction('install_draft', { inline: true });
  return (
    <Modal
      opened
      onClose={onClose}
      title={`Install revision ${revision}`}
      size="lg"
      closeButtonProps={{ 'aria-label': 'Close' }}
    >
      {install.data ? (
        <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
          Installed as {install.data.path}. Refresh the terminal’s Navigator to see it. It runs only once you put it on
          a chart.
        </Text>
      ) : (
        <Stack gap="sm">
          <Text size="sm">
            <b>A program in the terminal trades outside Countersign.</b> It gets no approval card, and neither your
            limits nor Halt can stop its orders. Read the code first.
          </Text>
          <DiagnosticList diagnostics={warnings} />
          <Radio.Group
            label="Into the terminal of"
            description={accounts.length === 0 && 'No terminal is connected. Connect one in Accounts.'}
            value={accountId}
            onChange={setAccountId}
          >
            {accounts.map(({ id, name, money }) => (
              <Group key={id} gap="xs" mt={6}>
                <Radio value={id} label={name} />
                <MoneyBadge money={money} />
              </Group>
            ))}
          </Radio.Group>
          {install.error && <Problem>{install.error.message}</Problem>}
          <Button
            ml="auto"
            disabled={!accountId}
            loading={install.isPending}
            onClick={() => install.mutate({ draft_id: draftId, revision, account_id: accountId })}
          >
            Install
          </Button>
        </Stack>
      )}
    </Modal>
  );
}
