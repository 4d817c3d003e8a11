import { Box, Stack } from '@mantine/core';
import { Fragment } from 'react';
import type { AutopilotSettings } from '#shared/autopilot';
import type { SessionView } from '#shared/catalogue/sessions';
import { useOperation } from '../../kit/api/client';
import { Fact } from '../../kit/components/field-list';
import { Quoted, TextLink } from '../../kit/components/layout';
import { formatCost } from '../../kit/format/figures';
import { useAccounts } from '../../kit/state/desk';
import { itemPath, type ReadKind } from '../../library/editor/item-path';
import { describeHours } from './labels';
import { useLayerNames, useLibraryNames } from './use-library-names';

type Facts = Pick<
  SessionView,
  | 'account_id'
  | 'mode'
  | 'symbol'
  | 'other_symbols'
  | 'data_package_id'
  | 'playbook_ids'
  | 'idea_ids'
  | 'instructions'
  | 'autopilot'
>;

function Items({ label, kind, ids, linked }: { label: string; kind: ReadKind; ids: string[]; linked: boolean }) {
  const { nameOf } = useLibraryNames(kind, ids);
  if (ids.length === 0) return null;
  return (
    <Fact label={label}>
      {ids.map((id, index) => (
        <Fragment key={id}>
          {index > 0 && ', '}
          {linked ? <TextLink href={itemPath(kind, id)}>{nameOf(id)}</TextLink> : nameOf(id)}
        </Fragment>
      ))}
    </Fact>
  );
}

function AutopilotFacts({ settings }: { settings: AutopilotSettings }) {
  const { providers = [], features = [] } = useOperation('list_providers', {}).data ?? {};
  const layers = useLayerNames(settings.context_ids);
  const usual = features.find(({ feature }) => feature === 'sessions');
  const find = (id: string | null | undefined) => providers.find((provider) => provider.id === id);
  const first = find(settings.provider_id ?? usual?.provider_id ?? providers[0]?.id);
  const fallback = find(settings.fallback_provider_id ?? usual?.fallback_provider_id);
  const unpriced = first && (first.input_usd_per_million === null || first.output_usd_per_million === null);
  return (
    <>
      {settings.context_ids.length > 0 && (
        <Fact label="Context">{settings.context_ids.map(layers.nameOf).join(', ')}</Fact>
      )}
      <Fact label="Model">
        {first ? `${first.name} (${first.model})` : 'None is set up'}
        {fallback && fallback !== first && `, then ${fallback.name}`}
      </Fact>
      <Fact label="Risk">{settings.risk_percent}% of equity a trade</Fact>
      <Fact label="Hours">{describeHours(settings.hours)}</Fact>
      <Fact label="Wakes">
        Every {settings.min_wake_minutes} to {settings.max_wake_minutes} minutes, and at each fill or close
      </Fact>
      <Fact label="Daily budget">
        {formatCost(settings.daily_budget_usd)} and {settings.max_cycles_per_day} cycles
        {unpriced && '. The provider has no prices, so only cycles are counted'}
      </Fact>
    </>
  );
}

/** A session's settings in words. `linked` makes library items links, which would cost a wizard its draft. */
export function SessionFacts({ session, linked }: { session: Facts; linked: boolean }) {
  const account = useAccounts().find(({ id }) => id === session.account_id);
  const { autopilot, data_package_id: packageId } = session;
  return (
    <Stack gap="sm">
      <Box component="dl" className="fields" fz="sm" style={{ rowGap: 6 }}>
        <Fact label="Account">
          {account?.name}, {session.mode === 'live' ? 'live: orders go to the broker' : 'virtual: fills are simulated'}
        </Fact>
        <Fact label="Trades">{[session.symbol, ...session.other_symbols].join(', ')}</Fact>
        <Items label="Playbooks" kind="playbook" ids={session.playbook_ids} linked={linked} />
        <Items label="Trade ideas" kind="trade_idea" ids={session.idea_ids} linked={linked} />
        <Items label="Skills" kind="skill" ids={autopilot?.skill_ids ?? []} linked={linked} />
        <Items label="Reports" kind="research_report" ids={autopilot?.research_run_ids ?? []} linked={linked} />
        <Items label="Learnings" kind="learning" ids={autopilot?.learning_ids ?? []} linked={linked} />
        <Items label="Data package" kind="data_package" ids={packageId ? [packageId] : []} linked={linked} />
        {autopilot && <AutopilotFacts settings={autopilot} />}
      </Box>
      {session.instructions && <Quoted>{session.instructions}</Quoted>}
    </Stack>
  );
}
