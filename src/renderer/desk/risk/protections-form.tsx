import { Alert, Radio, Stack, Text, TextInput } from '@mantine/core';
import { IconShieldCheck, IconShieldOff } from '@tabler/icons-react';
import type { Output } from '#shared/catalogue';
import type { AccountView } from '#shared/catalogue/accounts';
import { missesFlatBy, timeAheadOf } from '#shared/flat-by';
import type { Limits } from '#shared/limits';
import { call, useOperation } from '../../kit/api/client';
import { Muted, Panel, TextButton } from '../../kit/components/layout';
import { NumberField } from '../../kit/components/number-field';
import { Loaded } from '../../kit/components/states';
import { useForm } from '../../kit/forms/use-form';
import { Columns } from './gauge';
import { SaveBar } from './save-bar';

type Standing = Output<'get_protections'>;
type Action = 'on_breach' | 'before_news';

const STATES: Record<Standing['state'], [title: string, body: string]> = {
  active: [
    'Protections are on',
    'They run with no card while Countersign is running and the account is online. On MetaTrader 5, the Guard tab is for when Countersign is off.',
  ],
  unconfirmed: [
    'Protections are off until you confirm them',
    'They only ever cancel and close, with no card. No agent can set one, or trigger one by tightening a limit.',
  ],
  lapsed: ['Protections are off', 'Messages says why. Check them and their limits, and confirm again.'],
};

interface EditorProps {
  account: AccountView;
  standing: Standing;
  limits: Limits | undefined;
}

function Editor({ account, standing: { protections, state }, limits }: EditorProps) {
  const form = useForm({
    initial: protections,
    keepAs: `protections/${account.id}`,
    save: (values) => call('set_protections', { account_id: account.id, ...values }),
  });
  const { values } = form;
  const flatBy = limits?.flat_by_time;
  const zone = limits?.day_start_zone ?? 'UTC';

  const clockTime = (name: 'flatten_daily_at' | 'flatten_friday_at', label: string, until: string) => (
    <TextInput
      label={label}
      description={`${zone} time. No entries until ${until}.`}
      placeholder="Off, or a time like 21:45"
      value={values[name] ?? ''}
      error={form.errorAt(name)}
      onChange={({ currentTarget }) => form.setFieldValue(name, currentTarget.value || null)}
    />
  );
  /** How early an action is taken, which means nothing while there is none. */
  const margin = (name: 'buffer_percent' | 'news_lead_minutes', of: Action, label: string, description: string) => (
    <NumberField
      label={label}
      description={description}
      disabled={values[of] === 'nothing'}
      {...form.getInputProps(name)}
    />
  );
  const choice = (name: Action, label: string, flatten: string) => (
    <Radio.Group label={label} {...form.getInputProps(name)}>
      <Stack gap={8} mt={8}>
        <Radio value="nothing" label="Only block entries" />
        <Radio value="cancel_orders" label="Cancel Countersign’s pending orders" />
        <Radio value="flatten" label={flatten} description="Trades made elsewhere too" />
      </Stack>
    </Radio.Group>
  );

  const [title, body] = STATES[state];
  const active = state === 'active';
  return (
    <Stack component="form" gap="md" onSubmit={form.submit}>
      <Alert
        color={active ? 'teal' : 'yellow'}
        icon={active ? <IconShieldCheck size={16} /> : <IconShieldOff size={16} />}
        title={title}
      >
        {body}
      </Alert>
      <Panel title="At a breach">
        <Columns least={280}>
          {choice('on_breach', 'When a floor or a profit target is reached', 'Close and cancel everything')}
          {margin(
            'buffer_percent',
            'on_breach',
            'Buffer (%)',
            'Acts when only this share of a loss limit is left, so that a slipping close still lands above the floor.',
          )}
        </Columns>
      </Panel>
      <Panel title="At set times">
        <Columns least={280}>
          {clockTime('flatten_daily_at', 'Flatten every day at', 'the next reset')}
          {clockTime('flatten_friday_at', 'Flatten on Friday at', 'Monday')}
        </Columns>
        {limits && flatBy && missesFlatBy(limits, values) && (
          <Text size="sm" mt="sm">
            Your limits say to be flat by {flatBy}, and a close takes a moment.{' '}
            <TextButton onClick={() => form.setFieldValue('flatten_daily_at', timeAheadOf(flatBy))}>
              Flatten every day at {timeAheadOf(flatBy)}
            </TextButton>
          </Text>
        )}
      </Panel>
      <Panel title="Before news">
        <Stack gap="sm">
          {limits?.news_blackout_impact === null && (
            <Muted>This does nothing until you switch on a news blackout in the limits.</Muted>
          )}
          <Columns least={280}>
            {choice('before_news', 'In the symbols that a blackout affects', 'Close and cancel all of their trades')}
            {margin(
              'news_lead_minutes',
              'before_news',
              'Minutes ahead',
              'How long before the blackout opens. No position is closed inside it.',
            )}
          </Columns>
        </Stack>
      </Panel>
      {(form.dirty || !active) && (
        <SaveBar
          note={`Countersign will do this on ${account.name} without asking again.`}
          save="Confirm protections"
          form={form}
        />
      )}
    </Stack>
  );
}

export function ProtectionsForm({ account }: { account: AccountView }) {
  const query = useOperation('get_protections', { account_id: account.id });
  const limits = useOperation('get_risk_settings', { account_id: account.id }).data?.effective;
  return (
    <Loaded query={query}>
      {(standing) => <Editor key={account.id} account={account} standing={standing} limits={limits} />}
    </Loaded>
  );
}
