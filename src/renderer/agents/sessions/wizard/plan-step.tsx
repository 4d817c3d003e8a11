import { Group, MultiSelect, NativeSelect, SimpleGrid, Stack, Text, Textarea } from '@mantine/core';
import { IconArrowUp, IconX } from '@tabler/icons-react';
import { MOST_FINDINGS } from '#shared/autopilot';
import { MAX_PLAYBOOKS } from '#shared/catalogue/sessions';
import { IconButton } from '../../../kit/components/icon-button';
import { Hint } from '../../../kit/components/layout';
import { useLayerNames, useLibraryNames } from '../use-library-names';
import type { Values, WizardForm } from './values';

function PlaybookOrder({ ids, onChange }: { ids: string[]; onChange(ids: string[]): void }) {
  const { choices, nameOf, summaryOf } = useLibraryNames('playbook', ids);
  const without = (id: string) => ids.filter((other) => other !== id);
  return (
    <Stack gap={6}>
      <NativeSelect
        label="Playbooks"
        description="The setups that it may trade, in priority order"
        value=""
        disabled={ids.length >= MAX_PLAYBOOKS}
        data={[{ value: '', label: 'Add a playbook…' }, ...choices.filter(({ value }) => !ids.includes(value))]}
        onChange={(event) => onChange([...ids, event.currentTarget.value])}
      />
      {ids.map((id, place) => (
        <Group key={id} gap="xs" wrap="nowrap" pl="xs">
          <Text size="sm" fw={500} truncate>
            {place + 1}. {nameOf(id)}
          </Text>
          <Hint flex={1} truncate>
            {summaryOf(id)}
          </Hint>
          {place > 0 && (
            <IconButton
              label={`Move ${nameOf(id)} up`}
              onClick={() => onChange(without(id).toSpliced(place - 1, 0, id))}
              icon={IconArrowUp}
            />
          )}
          <IconButton label={`Remove ${nameOf(id)}`} onClick={() => onChange(without(id))} icon={IconX} />
        </Group>
      ))}
    </Stack>
  );
}

export function PlanStep({ form }: { form: WizardForm }) {
  const { kind, playbook_ids, idea_ids, skill_ids, data_package_id: packageId } = form.values;
  const autonomous = kind === 'autonomous';
  const packages = useLibraryNames('data_package', packageId ? [packageId] : []);
  const ideas = useLibraryNames('trade_idea', idea_ids);
  const layers = useLayerNames(form.values.context_ids);
  const skills = useLibraryNames('skill', skill_ids);
  const reports = useLibraryNames('research_report', form.values.research_run_ids);
  const learnings = useLibraryNames('learning', form.values.learning_ids);
  const optional = (field: keyof Values, label: string, { choices }: typeof skills, maxValues: number) => ({
    ...{ label, maxValues, data: choices, placeholder: 'Optional', nothingFoundMessage: 'The library has none yet' },
    ...form.getInputProps(field),
  });
  return (
    <Stack gap="sm">
      <PlaybookOrder ids={playbook_ids} onChange={(ids) => form.setFieldValue('playbook_ids', ids)} />
      <SimpleGrid cols={2} spacing="sm">
        <NativeSelect
          label="Data package"
          value={packageId ?? ''}
          data={[...(packageId ? [] : [{ value: '', label: 'None' }]), ...packages.choices]}
          onChange={(event) => form.setFieldValue('data_package_id', event.currentTarget.value)}
        />
        <MultiSelect {...optional('idea_ids', 'Trade ideas', ideas, 10)} />
        {autonomous && (
          <>
            <MultiSelect {...optional('skill_ids', 'Skills', skills, 20)} />
            <MultiSelect {...optional('context_ids', 'Preparation, profiles and sentiment', layers, 10)} />
            <MultiSelect
              {...optional('research_run_ids', 'Research reports', reports, MOST_FINDINGS.research_run_ids)}
              nothingFoundMessage="No study has finished yet"
            />
            <MultiSelect {...optional('learning_ids', 'Learnings', learnings, MOST_FINDINGS.learning_ids)} searchable />
          </>
        )}
      </SimpleGrid>
      <Textarea
        label="Instructions"
        placeholder="Anything else that it should know. For example: no new trades in the hour before US data."
        autosize
        minRows={3}
        maxRows={10}
        maxLength={8000}
        {...form.getInputProps('instructions')}
      />
    </Stack>
  );
}
