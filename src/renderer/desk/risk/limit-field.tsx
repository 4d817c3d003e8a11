import { Input, MultiSelect, Switch, TagsInput, TextInput } from '@mantine/core';
import type { ReactElement } from 'react';
import { WEEKDAYS } from '#shared/autopilot';
import { formatHour } from '#shared/format';
import { LIMITS, type LimitName, type Limits } from '#shared/limits';
import { FEED_CURRENCIES } from '#shared/news-currencies';
import { NumberField } from '../../kit/components/number-field';
import { ChoiceField } from '../../kit/components/picker';
import { ZoneField } from '../../kit/components/zone-field';
import { capitalised } from '../../kit/format/wording';

type Value = Limits[LimitName];

const BARRED: Record<'days' | 'hours', { value: string | number; label: string }[]> = {
  days: WEEKDAYS.map((day) => ({ value: day, label: capitalised(day) })),
  hours: Array.from({ length: 24 }, (_, hour) => ({
    value: hour,
    label: `${formatHour(hour)}–${formatHour(hour + 1)}`,
  })),
};

interface Props {
  name: LimitName;
  value: Value;
  hint: string;
  /** What holds while it is empty. */
  placeholder: string;
  error: string | undefined;
  onChange(value: Value): void;
}

export function LimitField({ name, value, hint, placeholder, error, onChange }: Props): ReactElement {
  const { input, schema } = LIMITS[name].value;
  const field = { label: LIMITS[name].field.label, description: hint, error };
  const text = typeof value === 'string' ? value : '';
  const canBeOff = schema.safeParse(null).success;

  if (typeof input === 'object') {
    const choices = { ...(canBeOff && { off: 'Off' }), ...input };
    return (
      <ChoiceField<string>
        {...field}
        options={choices}
        value={text || 'off'}
        onChange={(choice) => onChange(choice === 'off' ? null : choice)}
      />
    );
  }
  switch (input) {
    case 'switch':
      return (
        <Input.Wrapper {...field} id={name}>
          <Switch id={name} mt={12} checked={value === true} onChange={({ target }) => onChange(target.checked)} />
        </Input.Wrapper>
      );
    case 'zone':
      return (
        <ZoneField {...field} placeholder={placeholder} value={text} onChange={(zone) => onChange(zone || null)} />
      );
    case 'time':
    case 'date':
      return (
        <TextInput
          {...field}
          {...(input === 'date' ? { type: 'date' } : { placeholder })}
          value={text}
          onChange={({ currentTarget }) => onChange(currentTarget.value || null)}
        />
      );
    case 'days':
    case 'hours':
      return (
        <MultiSelect<string | number>
          {...field}
          placeholder={value === null ? placeholder : undefined}
          data={BARRED[input]}
          value={Array.isArray(value) ? value : []}
          onChange={(picked) => onChange(picked.length > 0 ? (picked as Value) : null)}
        />
      );
    case 'names':
    case 'currencies': {
      const names = Array.isArray(value) ? value.map(String) : null;
      const empty = names === null ? placeholder : names.length === 0 ? 'None' : undefined;
      return (
        <TagsInput
          {...field}
          placeholder={empty}
          data={input === 'currencies' ? FEED_CURRENCIES : undefined}
          splitChars={[',', ' ']}
          value={names ?? []}
          onChange={(tags) => onChange(tags.length > 0 ? tags : null)}
        />
      );
    }
    case 'number':
    case 'money':
      return (
        <NumberField
          {...field}
          placeholder={placeholder}
          decimals={input === 'money' ? 2 : undefined}
          value={value as number | null}
          onChange={(typed) => onChange(typed === '' && canBeOff ? null : typed)}
        />
      );
  }
}
