import { Button, Group, Switch, Text, TextInput } from '@mantine/core';
import { useState } from 'react';
import { useAction, useOperation } from '../../kit/api/client';
import { Panel, Screen } from '../../kit/components/layout';
import { saveFile } from '../../kit/components/save-file';
import { utcDate } from '../../kit/format/times';
import { BackupsPanel } from './backups-panel';

function LicencePanel() {
  const status = useOperation('get_licence', {}).data;
  const enter = useAction('set_licence', { inline: true });
  const [licence, setLicence] = useState('');
  if (!status?.required) return null;
  return (
    <Panel title="Licence">
      <Text size="sm" mb="xs">
        {status.problem ??
          `Licensed to ${status.licensee}${status.expires_at ? ` until ${utcDate(status.expires_at)}` : ''}.`}{' '}
        Starting a session on a MetaTrader account needs one. Practice, backtests and closing trades never do.
      </Text>
      <Group align="flex-start" gap="xs">
        <TextInput
          aria-label="Licence"
          placeholder="Paste your licence"
          flex={1}
          value={licence}
          error={enter.error?.message}
          onChange={(event) => setLicence(event.currentTarget.value)}
        />
        <Button
          size="sm"
          disabled={!licence.trim()}
          onClick={() => enter.mutate({ licence }, { onSuccess: () => setLicence('') })}
        >
          Use it
        </Button>
      </Group>
    </Panel>
  );
}

export function SystemScreen() {
  const startup = useOperation('get_startup', {}).data;
  const setStartup = useAction('set_startup');
  const diagnose = useAction('get_diagnostics');
  return (
    <Screen title="System">
      <LicencePanel />
      <BackupsPanel />
      {startup?.possible && (
        <Panel title="Start-up">
          <Switch
            label="Start in the tray when I log in"
            checked={startup.at_login}
            onChange={(event) => setStartup.mutate({ at_login: event.currentTarget.checked })}
          />
        </Panel>
      )}
      <Panel
        title="Diagnostics"
        actions={
          <Button
            variant="default"
            loading={diagnose.isPending}
            onClick={() => diagnose.mutate({}, { onSuccess: ({ file_name, text }) => saveFile(file_name, text) })}
          >
            Save diagnostics
          </Button>
        }
      >
        <Text size="sm" c="dimmed">
          A file for a bug report: versions, table sizes and the recent log. It leaves out keys and logins.
        </Text>
      </Panel>
    </Screen>
  );
}
