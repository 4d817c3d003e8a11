import { Group } from '@mantine/core';
import type { Settings } from '#shared/catalogue/settings';
import { call } from '../../kit/api/client';
import { Panel } from '../../kit/components/layout';
import { NumberField } from '../../kit/components/number-field';
import { Form, Submit } from '../../kit/forms/form';
import { useForm } from '../../kit/forms/use-form';

export function ApprovalSettings({ settings }: { settings: Settings }) {
  const { approval_expiry_seconds, price_tolerance_percent } = settings;
  const form = useForm({
    initial: { approval_expiry_seconds, price_tolerance_percent },
    keepAs: 'approvals',
    save: (values) => call('update_settings', values),
  });
  const field = { flex: 1, maw: 340 };
  return (
    <Form form={form}>
      <Panel
        title="Approvals"
        actions={
          <Submit form={form} disabled={!form.dirty}>
            {form.result && !form.dirty ? 'Saved' : 'Save'}
          </Submit>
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
    </Form>
  );
}
