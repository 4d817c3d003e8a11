import { Group, Modal, NativeSelect, SegmentedControl, SimpleGrid, TagsInput, TextInput } from '@mantine/core';
import type { SourceView } from '#shared/catalogue/signals';
import { type Mode, moneyKindOf } from '#shared/trading';
import { unitOfNames, type VolumeUnit } from '#shared/volumes';
import { call, useOperation } from '../../kit/api/client';
import { MoneyBadge } from '../../kit/components/badges';
import { Hint, Strong } from '../../kit/components/layout';
import { NumberField } from '../../kit/components/number-field';
import { optionsOf } from '../../kit/components/picker';
import { Form } from '../../kit/forms/form';
import { type FormOf, useForm } from '../../kit/forms/use-form';
import { useAccount, useAccounts } from '../../kit/state/desk';
import { type SourceValues, settingsIn, valuesOf } from './source-values';

const MODES = {
  virtual: 'Fills are simulated on the account’s prices.',
  live: 'Each order waits for you on a card, unless you sign a mandate.',
};

const NOT_SET = { '': 'Not set' };
const LEVEL_UNITS = { ...NOT_SET, pips: 'Pips', price: 'A price', percent: 'Percent' };
const DEFAULT_UNITS = { ...NOT_SET, pips: 'Pips', ticks: 'Ticks', distance: 'Price distance', percent: 'Percent' };
const QUANTITY_UNITS = { ...NOT_SET, lots: 'Lots', units: 'Units of the base' };
const ON_OPPOSITE = { keep: 'Leaves it open', close: 'Only closes it', reverse: 'Closes it, and opens' };
const RISK_UNITS = {
  ...NOT_SET,
  lots: 'Lots',
  money: 'Money at the stop',
  balance_lots: 'Lots per 10,000',
  margin_percent: '% of balance, as margin',
  balance_percent: '% of balance, at the stop',
};

function Settings({ form, unit }: { form: FormOf<SourceValues>; unit: VolumeUnit }) {
  const templates = useOperation('list_exit_templates', {}).data?.templates.map(({ name }) => name) ?? [];
  const named = [...new Set([...templates, form.values.exit_template])].filter(Boolean);
  const choice = (field: keyof SourceValues, label: string, options: Record<string, string>) => (
    <NativeSelect label={label} data={optionsOf(options)} {...form.getInputProps(field)} />
  );
  const number = (field: keyof SourceValues, label: string, rules: { unit?: string; max?: number } = {}) => (
    <NumberField label={label} min={0} notZero="Leave it empty for none." {...rules} {...form.getInputProps(field)} />
  );
  return (
    <>
      <div>
        <Strong>Defaults</Strong>
        <Hint>They fill in what a message leaves out.</Hint>
      </div>
      <SimpleGrid cols={4} spacing="sm" verticalSpacing="xs">
        {number('default_volume', `Size in ${unit}`)}
        {number('default_risk_percent', 'Or risk of equity', { unit: '%', max: 100 })}
        {choice('exit_template', 'Exit template', {
          '': 'None',
          ...Object.fromEntries(named.map((name) => [name, name])),
        })}
        <NumberField
          label="Stale after"
          unit="s"
          min={5}
          max={3600}
          decimals={0}
          required
          {...form.getInputProps('max_age_seconds')}
        />
        {number('default_stop', 'Stop')}
        {number('default_target', 'Target')}
        {choice('default_unit', 'Stop and target are in', DEFAULT_UNITS)}
        {choice('on_opposite', 'Against its own position', ON_OPPOSITE)}
      </SimpleGrid>
      <div>
        <Strong>Units</Strong>
        <Hint>
          {unit === 'contracts'
            ? 'A future is always counted in contracts, so most alerts need none of these.'
            : 'A message that needs one which is not set is refused.'}{' '}
          For PineConnector, copy your EA’s settings.
        </Hint>
      </div>
      <SimpleGrid cols={4} spacing="sm" verticalSpacing="xs">
        {choice('quantity_unit', 'A quantity is in', QUANTITY_UNITS)}
        {choice('risk_unit', 'risk= is', RISK_UNITS)}
        {choice('level_unit', 'sl= and tp= are', LEVEL_UNITS)}
        {choice('entry_unit', 'price= is', LEVEL_UNITS)}
        {number('pip_size', 'A pip of gold or an index')}
        {number('close_percent', 'closelongpct closes', { unit: '%', max: 100 })}
      </SimpleGrid>
    </>
  );
}

interface Props {
  source?: SourceView;
  onClose(): void;
  onSaved(id: string): void;
}

export function SourceDialog({ source, onClose, onSaved }: Props) {
  const accounts = useAccounts();
  const form = useForm({
    initial: valuesOf(source, useAccount()?.id ?? ''),
    save(values, edits): Promise<{ source: SourceView }> {
      const { name, mode, symbols, account_id } = values;
      const basics = { name, mode, ...settingsIn(values) };
      // Symbols are checked with the broker, and other edits must not need it.
      return source
        ? call('update_signal_source', { ...basics, source_id: source.id, symbols: edits.symbols })
        : call('create_signal_source', { ...basics, symbols, account_id });
    },
    onSaved: (saved) => onSaved(saved.source.id),
  });
  const { account_id, mode, symbols } = form.values;
  const account = accounts.find(({ id }) => id === account_id);
  const listed = useOperation('list_symbols', account ? { account_id, limit: 200 } : null, { refresh: 'never' });
  const offered = listed.data?.symbols.map(({ name }) => name) ?? [];
  const traded = symbols.length > 0 ? symbols : offered;

  return (
    <Modal opened onClose={onClose} title={source ? `Edit ${source.name}` : 'New signal source'} size={860}>
      <Form form={form} submit={source ? 'Save' : 'Create the source'}>
        <SimpleGrid cols={3} spacing="sm">
          <TextInput
            label="Name"
            placeholder="EMA cross"
            maxLength={120}
            data-autofocus
            {...form.getInputProps('name')}
          />
          <NativeSelect
            label="Account"
            disabled={source !== undefined}
            data={accounts.map(({ id, name }) => ({ value: id, label: name }))}
            {...form.getInputProps('account_id')}
          />
          <TagsInput
            label="Symbols"
            placeholder={symbols.length > 0 ? undefined : 'Choose or type'}
            data={offered}
            {...form.getInputProps('symbols')}
          />
        </SimpleGrid>
        <Group gap="xs">
          <SegmentedControl<Mode>
            aria-label="Mode"
            data={optionsOf({ virtual: 'Virtual', live: 'Live' })}
            {...form.getInputProps('mode')}
          />
          {account && <MoneyBadge money={moneyKindOf(account.label, mode)} />}
          <Hint>{MODES[mode]}</Hint>
        </Group>
        <Settings form={form} unit={traded.length > 0 ? unitOfNames(traded) : 'lots'} />
      </Form>
    </Modal>
  );
}
