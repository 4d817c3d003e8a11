import { Autocomplete, Input, Select, Switch, TagsInput, TextInput } from '@mantine/core';
import { LIMIT_LABELS, type LimitName, type Limits } from '#shared/limits';
import { FEED_CURRENCIES } from '#shared/news-currencies';
import { NumberField } from '../../kit/components/number-field';

type Value = Limits[LimitName];

const ZONES = ['UTC', 'NY+7', ...Intl.supportedValuesOf('timeZone').filter((zone) => zone !== 'UTC')];

const AMOUNTS: LimitName[] = ['initial_capital', 'highest_opening_balance'];

const BASES = [
  { value: 'opening_balance', label: 'Opening balance' },
  { value: 'initial_capital', label: 'Initial capital' },
  { value: 'higher_of_balance_and_equity', label: 'Balance or equity, the higher' },
];

const IMPACTS = [
  { value: 'off', label: 'Off' },
  { value: 'high', label: 'High impact' },
  { value: 'medium', label: 'Medium impact and above' },
  { value: 'low', label: 'Any impact' },
];

interface Props {
  name: LimitName;
  value: Value;
  hint: string;
  /** What holds while it is empty. */
  placeholder: string;
  error: string | undefined;
  onChange(value: Value): void;
}

export function LimitField({ name, value, hint, placeholder, error, onChange }: Props) {
  const field = { label: LIMIT_LABELS[name], description: hint, error };
  const text = typeof value === 'string' ? value : '';

  if (typeof value === 'boolean') {
    return (
      <Input.Wrapper {...field} id={name}>
        <Switch id={name} mt={12} checked={value} onChange={({ currentTarget }) => onChange(currentTarget.checked)} />
      </Input.Wrapper>
    );
  }
  switch (name) {
    case 'daily_loss_basis':
      return <Select {...field} data={BASES} allowDeselect={false} value={text} onChange={onChange} />;
    case 'news_blackout_impact':
      return (
        <Select
          {...field}
          data={IMPACTS}
          allowDeselect={false}
          value={text || 'off'}
          onChange={(impact) => onChange(impact === 'off' ? null : impact)}
        />
      );
    case 'day_start_zone':
      return (
        <Autocomplete
          {...field}
          placeholder={placeholder}
          data={ZONES}
          limit={8}
          value={text}
          onChange={(zone) => onChange(zone || null)}
        />
      );
    case 'day_start_time':
      return (
        <TextInput
          {...field}
          placeholder={placeholder}
          value={text}
          onChange={({ currentTarget }) => onChange(currentTarget.value || null)}
        />
      );
    case 'start_date':
      return (
        <TextInput
          {...field}
          type="date"
          value={text}
          onChange={({ currentTarget }) => onChange(currentTarget.value || null)}
        />
      );
    case 'allowed_symbols':
    case 'news_currencies': {
      const names = Array.isArray(value) ? value : null;
      const empty = names === null ? placeholder : names.length === 0 ? 'None' : undefined;
      return (
        <TagsInput
          {...field}
          placeholder={empty}
          data={name === 'news_currencies' ? FEED_CURRENCIES : undefined}
          splitChars={[',', ' ']}
          value={names ?? []}
          onChange={(tags) => onChange(tags.length > 0 ? tags : null)}
        />
      );
    }
    default:
      return (
        <NumberField
          {...field}
          placeholder={placeholder}
          decimals={AMOUNTS.includes(name) ? 2 : undefined}
          value={value as number | null}
          onChange={(typed) => onChange(typed === '' ? null : typed)}
        />
      );
  }
}
