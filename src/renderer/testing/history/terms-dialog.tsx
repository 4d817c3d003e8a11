import { Button, Group, Modal, SimpleGrid, TextInput } from '@mantine/core';
import type { Output } from '#shared/catalogue';
import { call, useAction } from '../../kit/api/client';
import { Hint } from '../../kit/components/layout';
import { NumberField } from '../../kit/components/number-field';
import { ChoiceField } from '../../kit/components/picker';
import { Problem } from '../../kit/components/states';
import { Form, Submit } from '../../kit/forms/form';
import { useForm } from '../../kit/forms/use-form';

const KINDS = { future: 'A future', other: 'A pair, CFD or share' };

export function TermsDialog({ shown, onClose }: { shown: Output<'get_symbol_terms'>; onClose(): void }) {
  const { symbol, origin } = shown;
  const { margin_per_lot, margin_percent, ...terms } = shown.terms;
  const form = useForm({
    initial: {
      terms,
      margin: margin_per_lot ?? margin_percent ?? 0,
      margin_as: margin_per_lot === null ? 'margin_percent' : 'margin_per_lot',
    },
    save: ({ terms: edited, margin, margin_as }) =>
      call('set_symbol_terms', { symbol, terms: { ...edited, [margin_as]: margin } }),
    onSaved: onClose,
  });
  const reset = useAction('set_symbol_terms', { inline: true });
  const { kind, currency } = form.values.terms;
  const size = kind === 'future' ? 'contract' : 'lot';
  const isShare = form.values.margin_as === 'margin_percent';
  const field = (name: keyof typeof terms) => ({ required: true, ...form.getInputProps(`terms.${name}`) });
  const positive = { notZero: 'Give more than 0.', decimals: 8 };

  return (
    <Modal opened onClose={onClose} title={`The terms of ${symbol}`} size={640}>
      <Form form={form}>
        <SimpleGrid cols={2} spacing="sm">
          <ChoiceField label="It is" options={KINDS} withAsterisk={false} {...field('kind')} />
          <TextInput label="Currency of its profit" maxLength={3} withAsterisk={false} {...field('currency')} />
          <NumberField label="Tick size" {...positive} {...field('tick_size')} />
          <NumberField
            label={`A move of 1.00 makes, per ${size}`}
            unit={currency}
            {...positive}
            {...field('point_value')}
          />
          <NumberField
            label={`Smallest size, in ${size}s`}
            {...positive}
            decimals={kind === 'future' ? 0 : 8}
            {...field('volume_step')}
          />
          <NumberField label={`Commission per ${size}, each way`} unit="USD" {...field('commission_per_lot')} />
          <ChoiceField
            label="Margin is"
            options={{ margin_per_lot: `A fixed amount per ${size}`, margin_percent: 'A share of the value' }}
            {...form.getInputProps('margin_as')}
          />
          <NumberField
            label="Margin"
            required
            unit={isShare ? '%' : currency}
            max={isShare ? 100 : 1e9}
            {...form.getInputProps('margin')}
          />
        </SimpleGrid>
        <Hint>New backtests and replays use these terms. Stored trades and backtests keep their figures.</Hint>
        <Problem>{reset.error}</Problem>
        <Group justify="flex-end" gap="xs">
          {origin === 'edited' && (
            <Button
              variant="default"
              mr="auto"
              loading={reset.isPending}
              onClick={() => reset.mutate({ symbol, terms: null }, { onSuccess: onClose })}
            >
              Use the usual terms
            </Button>
          )}
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Submit form={form}>Save</Submit>
        </Group>
      </Form>
    </Modal>
  );
}
