import { Button, Group } from '@mantine/core';
import { useForm } from '@mantine/form';
import { type Settings, settingsSchema } from '#shared/catalogue/settings';
import { useAction } from '../../kit/api/client';
import { Panel } from '../../kit/components/layout';
import { NumberField } from '../../kit/components/number-field';

const rule = (name: keyof Settings, message: string) => (value: unknown) =>
  settingsSchema.shape[name].safeParse(value).success ? null : message;

export function ApprovalSettings({ settings }: { settings: Settings }) {
  const { approval_expiry_seconds, price_tolerance_percent } = settings;
  const update = useAction('update_settings');
  const form = useForm({
    initialValues: { approval_expiry_seconds, price_tolerance_percent },
    validate: {
      approval_expiry_seconds: rule('approval_expiry_seconds', 'Give whole seconds, from 1 to 3600.'),
      price_tolerance_percent: rule('price_tolerance_percent', 'Give a percentage from 0 to 100.'),
    },
  });
  const field = { flex: 1, maw: 340 };
  return (
    <form onSubmit={form.onSubmit((values) => update.mutate(values, { onSuccess: () => form.resetDirty(values) }))}>
      <Panel
        title="Approvals"
        actions={
          <Button type="submit" disabled={!form.isDirty()} loading={update.isPending}>
            {update.isSuccess && !form.isDirty() ? 'Saved' : 'Save'}
          </Button>
        }
      >
        <Group align="flex-start">
          <NumberField
            {...field}
            label="Seconds to decide"
            decimals={0}
            description="After this a request expires, and nothing is sent."
            {...form.getInputProps('approval_expiry_seconds')}
          />
          <NumberField
            {...field}
            label="Price tolerance (%)"
            description="How far the risk may grow past what you approved."
            {...form.getInputProps('price_tolerance_percent')}
          />
        </Group>
      </Panel>
    </form>
  );
}
