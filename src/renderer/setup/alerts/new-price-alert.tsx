import { Checkbox, Group, SegmentedControl, TextInput } from '@mantine/core';
import { useState } from 'react';
import { TIMEFRAMES, type Timeframe } from '#shared/timeframes';
import { call } from '../../kit/api/client';
import { Panel } from '../../kit/components/layout';
import { NumberField } from '../../kit/components/number-field';
import { ChoiceField } from '../../kit/components/picker';
import { SymbolSelect } from '../../kit/components/symbol-select';
import type { Typed } from '../../kit/format/numbers';
import { Form, Submit } from '../../kit/forms/form';
import { useForm } from '../../kit/forms/use-form';
import { useSymbolNames } from '../../library/editor/use-symbol-names';
import { type Line, LineField } from './line-field';
import { useBid } from './use-bid';

const CROSSINGS = {
  level: 'It crosses a level',
  close: 'The close crosses it',
  line: 'It crosses another line',
};
const DIRECTIONS = {
  next: 'Whichever is next',
  above: 'Upwards',
  below: 'Downwards',
};

const BLANK = {
  price: '' as Typed,
  indicator: null as Line,
  timeframe: 'H1' as Timeframe,
  crossing: 'level',
  level: '' as Typed,
  crosses: null as Line,
  condition: 'next' as 'next' | 'above' | 'below',
  repeat: false,
  cooldown_minutes: 5 as Typed,
  note: '',
};

/** Null until enough is filled in. */
function watchedBy({ price, indicator, timeframe, crossing, level, crosses, condition }: typeof BLANK, onBid: boolean) {
  if (onBid) return price === '' ? null : { price: Number(price) };
  if (!indicator) return null;
  const study = { indicator, timeframe, condition: condition === 'next' ? undefined : condition };
  if (crossing === 'level') return level === '' ? null : { ...study, level: Number(level) };
  return crossing === 'line' ? crosses && { ...study, crosses } : study;
}

export function NewPriceAlert({ accountId: account_id }: { accountId: string }) {
  const symbols = useSymbolNames();
  const [picked, setPicked] = useState<string>();
  const [kind, setKind] = useState('Price');
  const onBid = kind === 'Price';
  const symbol = picked ?? symbols[0];
  const { bid } = useBid(account_id, symbol);
  const form = useForm({
    initial: BLANK,
    adds: true,
    save: (values) =>
      call('create_price_alert', {
        account_id,
        symbol: symbol ?? '',
        ...watchedBy(values, onBid),
        ...(values.repeat && { repeat: true, cooldown_minutes: Number(values.cooldown_minutes) }),
        note: values.note.trim() || undefined,
      }),
  });
  const { crossing, repeat } = form.values;

  return (
    <Panel
      title="New alert"
      actions={
        <SegmentedControl
          size="xs"
          aria-label="What to watch"
          data={['Price', 'Indicator']}
          value={kind}
          onChange={setKind}
        />
      }
    >
      <Form form={form} gap="xs">
        <Group gap="xs" align="flex-start">
          <SymbolSelect
            w={130}
            label="Symbol"
            showLabel
            accountId={account_id}
            value={symbol ?? null}
            onPick={setPicked}
          />
          {onBid ? (
            <NumberField
              size="xs"
              w={150}
              label="When the bid reaches"
              placeholder={bid && `Now ${bid}`}
              {...form.getInputProps('price')}
            />
          ) : (
            <>
              <ChoiceField
                size="xs"
                w={90}
                label="Timeframe"
                options={TIMEFRAMES}
                {...form.getInputProps('timeframe')}
              />
              <ChoiceField size="xs" w={190} label="When" options={CROSSINGS} {...form.getInputProps('crossing')} />
              {crossing === 'level' && (
                <NumberField
                  size="xs"
                  w={90}
                  label="Level"
                  min={Number.NEGATIVE_INFINITY}
                  {...form.getInputProps('level')}
                />
              )}
              <ChoiceField
                size="xs"
                w={160}
                label="Direction"
                options={DIRECTIONS}
                {...form.getInputProps('condition')}
              />
            </>
          )}
          <TextInput size="xs" flex={1} miw={120} label="Note" maxLength={300} {...form.getInputProps('note')} />
        </Group>
        {!onBid && (
          <Group gap="lg" align="flex-start">
            <LineField label="Indicator" {...form.getInputProps('indicator')} />
            {crossing === 'line' && <LineField label="The other line" {...form.getInputProps('crosses')} />}
          </Group>
        )}
        <Group gap="md" align="flex-end">
          <Checkbox
            size="xs"
            mb={6}
            label="Repeat at each new crossing"
            {...form.getInputProps('repeat', { type: 'checkbox' })}
          />
          {repeat && (
            <NumberField
              size="xs"
              w={150}
              decimals={0}
              label="Least minutes apart"
              {...form.getInputProps('cooldown_minutes')}
            />
          )}
          <Submit form={form} ml="auto" disabled={!watchedBy(form.values, onBid)}>
            Set alert
          </Submit>
        </Group>
      </Form>
    </Panel>
  );
}
