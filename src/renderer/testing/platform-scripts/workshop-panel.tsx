import { Group, Stack, Switch, Textarea, TextInput } from '@mantine/core';
import type { Output } from '#shared/catalogue';
import { call, useAction, useOperation } from '../../kit/api/client';
import { Tag } from '../../kit/components/badges';
import { Muted, Panel } from '../../kit/components/layout';
import { Loaded, Problem } from '../../kit/components/states';
import { linesOf } from '../../kit/format/wording';
import { Submit } from '../../kit/forms/form';
import { useForm } from '../../kit/forms/use-form';

function WorkshopForm({ workshop, problem }: Output<'get_workshop'>) {
  const form = useForm({
    initial: { folder: workshop?.folder ?? '', launcher: workshop?.launcher.join('\n') ?? '' },
    save: ({ folder, launcher }) => call('set_workshop', { folder, launcher: linesOf(launcher) }),
  });
  return (
    <Stack component="form" gap="xs" onSubmit={form.submit}>
      <Muted>
        NinjaScript is compiled through the NinjaTrader add-on. MQL5 needs a MetaTrader 5 installation that you do not
        trade from, in a folder that you can write to. Start it once with /portable, log in to a demo account, and close
        it.
      </Muted>
      <Group gap="xs" align="flex-start">
        <TextInput label="Its folder" flex={1} placeholder="C:\MT5-Drafts" {...form.getInputProps('folder')} />
        <Textarea
          label="Started with"
          w={220}
          autosize
          placeholder="Empty on Windows, or wine"
          {...form.getInputProps('launcher')}
        />
      </Group>
      <Problem>{form.problem ?? (workshop && problem)}</Problem>
      <Submit form={form} variant="default" w="fit-content">
        Use this installation
      </Submit>
    </Stack>
  );
}

export function WorkshopPanel() {
  const query = useOperation('get_workshop', {});
  const authoring = useOperation('get_settings', {}).data?.settings.authoring;
  const update = useAction('update_settings');
  const ready = query.data?.problem === null;
  const state = query.data && <Tag color={ready ? 'teal' : 'gray'}>{ready ? 'MetaEditor found' : 'No MetaEditor'}</Tag>;
  return (
    <Panel title="Setup" actions={state}>
      <Stack gap="sm">
        <Switch
          label="Let agents write, compile and test drafts"
          checked={authoring ?? false}
          onChange={({ currentTarget }) => update.mutate({ authoring: currentTarget.checked })}
        />
        <Loaded query={query}>{(found) => <WorkshopForm {...found} />}</Loaded>
      </Stack>
    </Panel>
  );
}
