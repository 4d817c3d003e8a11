import { Button, Checkbox, Group, Select, Stack, TextInput } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { WEEKDAYS } from '#shared/autopilot';
import type { Channel, Schedule } from '#shared/catalogue/alerts';
import { call, useAction } from '../../kit/api/client';
import { Panel } from '../../kit/components/layout';
import { ZoneField } from '../../kit/components/zone-field';
import { LOCAL_ZONE } from '../../kit/format/times';
import { capitalised } from '../../kit/format/wording';
import { Form, Submit } from '../../kit/forms/form';
import { useForm } from '../../kit/forms/use-form';
import { CHANNEL_NAMES } from './channel-panel';

const DAYS = WEEKDAYS.map((day, value) => ({ value, label: capitalised(day) }));

function showSent({ channels }: { channels: Channel[] }): void {
  const names = channels.map((channel) => CHANNEL_NAMES[channel]).join(', ');
  notifications.show({ message: names ? `The report is going to: ${names}.` : 'Reports are routed nowhere.' });
}

export function ReportSchedule({ schedule }: { schedule: Schedule }) {
  const send = useAction('send_report');
  const timezone = schedule.daily || schedule.weekly ? schedule.timezone : LOCAL_ZONE;
  const form = useForm({
    initial: { ...schedule, timezone },
    keepAs: 'reports',
    save: (values) => call('update_alert_settings', { schedule: values }),
  });
  const sendNow = (['daily', 'weekly'] as const).map((period) => (
    <Button
      key={period}
      variant="default"
      disabled={send.isPending}
      onClick={() => send.mutate({ period }, { onSuccess: showSent })}
    >
      {`Send the ${period} report now`}
    </Button>
  ));
  return (
    <Panel title="Reports" actions={<Group gap="xs">{sendNow}</Group>}>
      <Form form={form} gap="xs">
        <Group gap="sm" align="flex-end">
          <Stack gap={6} mr="sm">
            <Checkbox size="xs" label="Every day" {...form.getInputProps('daily', { type: 'checkbox' })} />
            <Checkbox size="xs" label="Every week" {...form.getInputProps('weekly', { type: 'checkbox' })} />
          </Stack>
          <Select
            size="xs"
            w={90}
            label="Weekly on"
            data={DAYS}
            allowDeselect={false}
            {...form.getInputProps('weekday')}
          />
          <TextInput size="xs" type="time" label="At" {...form.getInputProps('time')} />
          <ZoneField size="xs" w={170} {...form.getInputProps('timezone')} />
          <Submit form={form} disabled={!form.dirty}>
            Save
          </Submit>
        </Group>
      </Form>
    </Panel>
  );
}
