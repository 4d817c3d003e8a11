import { Group, Stack, Switch } from '@mantine/core';
import type { Settings } from '#shared/catalogue/settings';
import { useChecklistHidden } from '../../home/checklist';
import { useAction, useOperation } from '../../kit/api/client';
import { Panel, Screen } from '../../kit/components/layout';
import { Segments } from '../../kit/components/picker';
import { Loaded } from '../../kit/components/states';
import { TestToastButton } from '../../kit/components/test-toast-button';
import { useTheme } from '../../kit/theme/theme-provider';
import { ApprovalSettings } from './approval-settings';
import { HealthPanel } from './health-panel';

function Notifications({ settings }: { settings: Settings }) {
  const update = useAction('update_settings');
  return (
    <Panel title="When a card arrives" actions={<TestToastButton />}>
      <Stack gap="sm">
        <Switch
          label="Show a desktop toast"
          description="You can approve or reject from it."
          checked={settings.toasts}
          onChange={(event) => update.mutate({ toasts: event.currentTarget.checked })}
        />
        <Switch
          label="Play a sound"
          checked={settings.sound}
          onChange={(event) => update.mutate({ sound: event.currentTarget.checked })}
        />
      </Stack>
    </Panel>
  );
}

function Appearance() {
  const [hidden, setHidden] = useChecklistHidden();
  return (
    <Panel title="Appearance">
      <Group gap="xl">
        <Segments label="Theme" {...useTheme()} />
        <Switch label="Show “Getting started” on Home" checked={!hidden} onChange={() => setHidden(!hidden)} />
      </Group>
    </Panel>
  );
}

export function SettingsScreen() {
  return (
    <Screen title="Settings">
      <Loaded query={useOperation('get_settings', {})}>
        {({ settings }) => (
          <>
            <ApprovalSettings settings={settings} />
            <Notifications settings={settings} />
          </>
        )}
      </Loaded>
      <Appearance />
      <HealthPanel />
    </Screen>
  );
}
