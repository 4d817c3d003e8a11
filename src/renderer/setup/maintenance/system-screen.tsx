import { Button, Group, Switch, Text, TextInput } from '@mantine/core';
import { call, useAction, useOperation } from '../../kit/api/client';
import { Muted, Panel, Screen } from '../../kit/components/layout';
import { saveFile } from '../../kit/components/save-file';
import { utcDate } from '../../kit/format/times';
import { Form, Submit } from '../../kit/forms/form';
import { useForm } from '../../kit/forms/use-form';
import { BackupsPanel } from './backups-panel';

function LicencePanel() {
  const status = useOperation('get_licence', {}).data;
  const form = useForm({ initial: { licence: '' }, adds: true, save: (values) => call('set_licence', values) });
  if (!status?.required) return null;
  return (
    <Panel title="Licence">
      <Text size="sm" mb="xs">
        {status.problem ??
          `Licensed to ${status.licensee}${status.expires_at ? ` until ${utcDate(status.expires_at)}` : ''}.`}{' '}
        Starting a session on a broker’s account needs one. Practice, backtests and closing trades never do.
      </Text>
      <Form form={form} gap="xs">
        <Group align="flex-start" gap="xs">
          <TextInput
            aria-label="Licence"
            placeholder="Paste your licence"
            flex={1}
            {...form.getInputProps('licence')}
          />
          <Submit form={form} size="sm" disabled={!form.values.licence.trim()}>
            Use it
          </Submit>
        </Group>
      </Form>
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
        <Muted>A file for a bug report: versions, table sizes and the recent log. It leaves out keys and logins.</Muted>
      </Panel>
    </Screen>
  );
}
