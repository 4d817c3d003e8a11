import { Checkbox, Group, SimpleGrid, Stack, Switch, TextInput } from '@mantine/core';
import { WEEKDAYS } from '#shared/autopilot';
import { NumberField } from '../../../kit/components/number-field';
import { ChoiceField } from '../../../kit/components/picker';
import { NAMED_ZONES } from '../../../kit/format/times';
import { capitalised } from '../../../kit/format/wording';
import type { WizardForm } from './values';

const MINUTES = { unit: 'min', decimals: 0 };

export function HoursStep({ form }: { form: WizardForm }) {
  const { keepsHours, hours } = form.values;
  const zones = [...new Set([hours.timezone, ...NAMED_ZONES])];
  return (
    <Stack gap="md">
      <Switch
        label="Trade only on certain days and hours"
        description="Outside them it pauses, and it resumes by itself. Open trades keep their stops."
        {...form.getInputProps('keepsHours', { type: 'checkbox' })}
      />
      {keepsHours && (
        <>
          <Checkbox.Group label="Days" {...form.getInputProps('hours.days')}>
            <Group mt={4}>
              {WEEKDAYS.map((day) => (
                <Checkbox key={day} value={day} label={capitalised(day)} />
              ))}
            </Group>
          </Checkbox.Group>
          <SimpleGrid cols={3} spacing="sm">
            <TextInput type="time" label="From" {...form.getInputProps('hours.from')} />
            <TextInput type="time" label="Until" {...form.getInputProps('hours.to')} />
            <ChoiceField
              label="Time zone"
              searchable
              limit={50}
              options={zones}
              {...form.getInputProps('hours.timezone')}
            />
          </SimpleGrid>
        </>
      )}
      <SimpleGrid cols={2} spacing="sm">
        <NumberField
          label="Shortest wait between cycles"
          description="A fill or a close wakes it sooner"
          {...MINUTES}
          {...form.getInputProps('min_wake_minutes')}
        />
        <NumberField
          label="Longest wait"
          description="Between the two, the model chooses"
          {...MINUTES}
          {...form.getInputProps('max_wake_minutes')}
        />
      </SimpleGrid>
    </Stack>
  );
}
