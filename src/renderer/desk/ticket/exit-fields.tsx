import { Group, SimpleGrid } from '@mantine/core';
import { IconX } from '@tabler/icons-react';
import { MAX_TARGETS } from '#shared/exit-rules';
import { TIMEFRAMES } from '#shared/timeframes';
import { IconButton } from '../../kit/components/icon-button';
import { Hint } from '../../kit/components/layout';
import { NumberField, type NumberFieldProps } from '../../kit/components/number-field';
import { ChoiceField } from '../../kit/components/picker';
import { ExitTemplates } from './exit-templates';
import type { ExitValues } from './exit-values';
import { PlanSection } from './plan-section';
import { PriceInput } from './price-input';
import { TimeField } from './time-field';
import type { Fields } from './use-ticket';

interface Props {
  form: Fields<ExitValues>;
  digits: number;
  /** The rules are for a position that is open already, so shares and minutes count from now. */
  isOpen?: boolean;
}

const InR = (props: NumberFieldProps) => <NumberField size="xs" unit="R" step={0.1} {...props} />;
const Share = (props: NumberFieldProps) => <NumberField size="xs" unit="%" step={5} {...props} />;

function Targets({ form: { values, field, set }, digits, isOpen }: Props) {
  const { targets } = values;
  const blank = { by: targets.at(-1)?.by ?? 'at_r', price: '', at_r: '', percent: '' } as const;
  const add = {
    label: 'Add a target',
    isFull: targets.length >= MAX_TARGETS,
    run: () => set({ targets: [...targets, blank] }),
  };
  return (
    <PlanSection title="Targets" add={add}>
      <Hint>
        Each closes a share of {isOpen ? 'what is open now' : 'the trade'}. 1R is the distance from the entry to the
        first stop.
      </Hint>
      {targets.map(({ by }, place) => {
        const name = `Target ${place + 1}`;
        const at = (path: string) => field(`targets.${place}.${path}`);
        return (
          <Group key={place} gap={6} wrap="nowrap" align="flex-start">
            <ChoiceField
              size="xs"
              w={96}
              aria-label={`${name} by`}
              options={{ at_r: 'At R', price: 'At price' }}
              {...at('by')}
            />
            {by === 'price' ? (
              <PriceInput size="xs" flex={3} aria-label={`${name} price`} digits={digits} {...at('price')} />
            ) : (
              <InR flex={3} aria-label={`${name} in R`} {...at('at_r')} />
            )}
            <Share flex={2} aria-label={`${name} share`} {...at('percent')} />
            <IconButton
              label={`Remove ${name.toLowerCase()}`}
              icon={IconX}
              onClick={() => set({ targets: targets.toSpliced(place, 1) })}
            />
          </Group>
        );
      })}
      {values.has_partial && (
        <SimpleGrid cols={2} spacing={6}>
          <InR label="Partial exit at" {...field('partial_exit_at_r')} />
          <Share label="Share to close" placeholder="50" {...field('partial_exit_percent')} />
        </SimpleGrid>
      )}
    </PlanSection>
  );
}

/** All the rules by which a trade is left, for a new order and for one that is there already. */
export function ExitFields(props: Props) {
  const { form, isOpen } = props;
  const { field } = form;
  const byAtr = form.values.trail_by === 'atr';
  return (
    <>
      <ExitTemplates form={form} />
      <Targets {...props} />
      <PlanSection title="Moving the stop">
        <SimpleGrid cols={2} spacing={6}>
          <InR label="Break-even at" {...field('break_even_at_r')} />
          <InR label="Past the entry by" {...field('break_even_offset_r')} />
        </SimpleGrid>
        <SimpleGrid type="container" cols={{ base: 2, '380px': byAtr ? 4 : 3 }} spacing={6}>
          <ChoiceField size="xs" label="Trail by" options={{ r: 'R', atr: 'ATR' }} {...field('trail_by')} />
          {byAtr ? (
            <>
              <InR
                key="atr"
                label="Trail distance"
                unit="ATR"
                rightSectionWidth={38}
                {...field('trail_distance_atr')}
              />
              <ChoiceField size="xs" label="ATR bars" options={TIMEFRAMES} {...field('atr_timeframe')} />
            </>
          ) : (
            <InR key="r" label="Trail distance" {...field('trail_distance_r')} />
          )}
          <InR label="Trail starts at" {...field('trail_start_r')} />
        </SimpleGrid>
      </PlanSection>
      <PlanSection title="Time stop">
        <Group gap={6} wrap="nowrap" align="flex-start">
          <NumberField
            size="xs"
            flex={2}
            label={isOpen ? 'Minutes from now' : 'Minutes after the fill'}
            decimals={0}
            step={5}
            {...field('close_after_minutes')}
          />
          <TimeField size="xs" flex={3} label="End at (your time)" {...field('close_at')} />
        </Group>
      </PlanSection>
    </>
  );
}
