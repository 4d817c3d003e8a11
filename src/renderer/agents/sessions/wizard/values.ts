import { type AutopilotSettings, DEFAULT_AUTOPILOT, type Hours } from '#shared/autopilot';
import { DEFAULT_DATA_PACKAGE_ID } from '#shared/catalogue/data-packages';
import { type SessionView, sessionOperations } from '#shared/catalogue/sessions';
import { faultsOf } from '#shared/field-faults';
import { call } from '../../../kit/api/client';
import { LOCAL_ZONE } from '../../../kit/format/times';
import type { FormOf } from '../../../kit/forms/use-form';

type Basics = Pick<
  SessionView,
  | 'name'
  | 'kind'
  | 'account_id'
  | 'mode'
  | 'symbol'
  | 'other_symbols'
  | 'data_package_id'
  | 'playbook_ids'
  | 'idea_ids'
  | 'instructions'
>;

/** The hours are kept while they are switched off, so that switching them on again loses nothing. */
export type Values = Basics & Omit<AutopilotSettings, 'hours'> & { hours: Hours; keepsHours: boolean };
export type WizardForm = FormOf<Values>;

export const blankValues = (account_id: string): Values => ({
  ...DEFAULT_AUTOPILOT,
  name: '',
  kind: 'autonomous',
  account_id,
  mode: 'virtual',
  symbol: '',
  other_symbols: [],
  data_package_id: DEFAULT_DATA_PACKAGE_ID,
  playbook_ids: [],
  idea_ids: [],
  instructions: '',
  keepsHours: false,
  hours: {
    days: ['mon', 'tue', 'wed', 'thu', 'fri'],
    from: '08:00',
    to: '17:00',
    timezone: LOCAL_ZONE,
  },
});

export function valuesOf({ autopilot, ...session }: SessionView): Values {
  const blank = blankValues(session.account_id);
  const hours = autopilot?.hours;
  return { ...blank, ...session, ...autopilot, hours: hours ?? blank.hours, keepsHours: Boolean(hours) };
}

export const autopilotOf = (values: Values): AutopilotSettings | null =>
  values.kind === 'autonomous'
    ? {
        provider_id: values.provider_id,
        fallback_provider_id: values.fallback_provider_id,
        skill_ids: values.skill_ids,
        context_ids: values.context_ids,
        research_run_ids: values.research_run_ids,
        learning_ids: values.learning_ids,
        risk_percent: values.risk_percent,
        hours: values.keepsHours ? values.hours : null,
        daily_budget_usd: values.daily_budget_usd,
        max_cycles_per_day: values.max_cycles_per_day,
        min_wake_minutes: values.min_wake_minutes,
        max_wake_minutes: values.max_wake_minutes,
      }
    : null;

/** What the core would refuse, by field, so that a step can say so before the next one opens. */
export function faultsIn(values: Values): Record<string, string> {
  const { name, symbol, instructions, min_wake_minutes, max_wake_minutes } = values;
  const given = { name, symbol, instructions, ...autopilotOf(values) };
  const { error } = sessionOperations.create_session.input.safeParse(given, { reportInput: true });
  const crossed = min_wake_minutes > max_wake_minutes && { max_wake_minutes: `At least ${min_wake_minutes}.` };
  return { ...crossed, ...(error && faultsOf(error).fields) };
}

/** Creates the session, or with an id changes it. Gives its id. */
export async function saveSession(values: Values, session_id: string | undefined): Promise<string> {
  const { name, symbol, mode, data_package_id, instructions, account_id, other_symbols } = values;
  const { playbook_ids, idea_ids } = values;
  const basics = { name, symbol, mode, data_package_id, instructions, playbook_ids, idea_ids };
  const autopilot = autopilotOf(values);
  if (session_id) {
    await call('update_session', { session_id, ...basics, ...(autopilot ?? { other_symbols }) });
    return session_id;
  }
  if (autopilot) return (await call('create_session', { ...basics, ...autopilot, account_id })).session.id;
  return (await call('create_external_session', { ...basics, other_symbols, account_id })).session.id;
}
