import { Stack } from '@mantine/core';
import { useState } from 'react';
import type { Output } from '#shared/catalogue';
import type { AccountView } from '#shared/catalogue/accounts';
import { LIMIT_GROUPS } from '#shared/limit-descriptors';
import {
  ACCOUNT_FACTS,
  LIMIT_LABELS,
  LIMIT_NAMES,
  LIMITS,
  type LimitName,
  type Limits,
  NO_LIMITS,
  spellLimit,
} from '#shared/limits';
import { faultInNewsCurrencies } from '#shared/news-currencies';
import { PRESETS, type PresetId, presetOf } from '#shared/risk-presets';
import { call, useOperation } from '../../kit/api/client';
import { Muted, Panel } from '../../kit/components/layout';
import { Loaded } from '../../kit/components/states';
import { capitalised } from '../../kit/format/wording';
import { useForm } from '../../kit/forms/use-form';
import { Columns } from './gauge';
import { LimitField } from './limit-field';
import { PresetChoice, stanceOf } from './preset-choice';
import { SaveBar } from './save-bar';

type Draft = Partial<Record<LimitName, Limits[LimitName]>>;

const DAY_DEFAULTS: Draft = { day_start_time: '00:00', day_start_zone: 'UTC' };

interface EditorProps {
  account: AccountView | null;
  settings: Output<'get_risk_settings'>;
  global: Limits;
}

function Editor({ account, settings: { limits, tightened_by_agents }, global }: EditorProps) {
  const form = useForm({
    initial: limits,
    keepAs: `limits/${account?.id ?? 'global'}`,
    // Only what was edited is sent: saving an agent's tightening would make it the trader's own, which protections act on.
    save: (_, edits) => call('update_risk_settings', { account_id: account?.id, ...edits }),
  });
  const shown = form.values;
  // A programme's notice stays while its figures are adjusted.
  const [picked, setPicked] = useState<PresetId | null>(null);
  if (picked && !form.dirty) setPicked(null);
  const choose = (id: PresetId) => {
    setPicked(id);
    form.setValues(PRESETS[id].limits);
  };
  const changed = Object.keys(form.edits);
  const faultOf = (name: LimitName) =>
    name === 'news_currencies' ? faultInNewsCurrencies(shown.news_currencies) : null;
  const invalid = LIMIT_NAMES.filter((name) => form.errors[name]).map((name) => LIMIT_LABELS[name]);
  const note =
    invalid.length > 0
      ? `Correct: ${invalid.join(', ')}`
      : `${picked ? `${stanceOf(picked)}: read the notice under the preset. ` : ''}${changed.length} unsaved change${changed.length === 1 ? '' : 's'}. A limit that is already passed is a breach at once, and confirmed protections then act.`;

  const offered = LIMIT_NAMES.filter((name) => account || !ACCOUNT_FACTS.includes(name));
  const groups = LIMIT_GROUPS.map((title) => ({
    title,
    names: offered.filter((name) => LIMITS[name].field.group === title),
  })).filter(({ names }) => names.length > 0);

  function hintOf(name: LimitName): string {
    if (tightened_by_agents.includes(name)) return 'Tightened by an agent';
    const own = Number(shown[name]);
    const shared = account && name.startsWith('max_') ? global[name] : null;
    if (typeof shared === 'number' && shared < own) return `The global limit of ${shared} is tighter`;
    return account && global[name] === true && limits[name] === false
      ? 'On in the global limits'
      : LIMITS[name].field.hint;
  }

  function placeholderOf(name: LimitName): string {
    const inherited = account ? global[name] : null;
    if (inherited !== null && NO_LIMITS[name] === null) return `Global: ${spellLimit(name, inherited)}`;
    return capitalised(spellLimit(name, DAY_DEFAULTS[name] ?? null));
  }

  return (
    <Stack component="form" gap="md" onSubmit={(event) => (form.dirty ? form.submit(event) : event.preventDefault())}>
      <Muted>
        {account
          ? `These hold on ${account.name} alone. The global limits hold as well, so the tighter one binds.`
          : 'These hold on every account, and on the total of all accounts with one kind of money.'}{' '}
        An empty limit is off.
      </Muted>
      {account && <PresetChoice chosen={presetOf(shown) ?? picked} onChoose={choose} />}
      {groups.map(({ title, names }) => (
        <Panel key={title} title={title}>
          <Columns least={195}>
            {names.map((name) => (
              <LimitField
                key={name}
                name={name}
                value={shown[name]}
                hint={hintOf(name)}
                placeholder={placeholderOf(name)}
                error={form.errorAt(name) ?? faultOf(name) ?? undefined}
                onChange={(value) => form.setFieldValue(name, value)}
              />
            ))}
          </Columns>
        </Panel>
      ))}
      {form.dirty && <SaveBar note={note} save="Save limits" form={form} />}
    </Stack>
  );
}

/** An account's own limits, or with null the global ones. */
export function LimitsForm({ account }: { account: AccountView | null }) {
  const query = useOperation('get_risk_settings', account ? { account_id: account.id } : {});
  const global = useOperation('get_risk_settings', {}).data?.limits ?? NO_LIMITS;
  return (
    <Loaded query={query}>
      {(settings) => <Editor key={account?.id} account={account} settings={settings} global={global} />}
    </Loaded>
  );
}
