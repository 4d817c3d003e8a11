import { Button, Group, TextInput } from '@mantine/core';
import { useState } from 'react';
import type { Arguments } from '#shared/catalogue';
import { exitRulesIn } from '#shared/exit-rules';
import { call, useAction, useOperation } from '../../kit/api/client';
import { refuse } from '../../kit/api/refusals';
import { YesOrNo } from '../../kit/components/armed-button';
import { Hint } from '../../kit/components/layout';
import { ChoiceField } from '../../kit/components/picker';
import { isSame } from '../../kit/format/numbers';
import { Form, Submit } from '../../kit/forms/form';
import { useForm } from '../../kit/forms/use-form';
import { type ExitValues, exitRulesOf, exitValuesOf, lackOfExits } from './exit-values';
import { PlanSection } from './plan-section';
import type { Fields } from './use-ticket';

function templateOf(values: ExitValues): Arguments<'save_exit_template'>['rules'] {
  const { targets, close_at, partial_exit_at_r, partial_exit_percent: _, ...others } = exitRulesOf(values);
  const inR = targets?.flatMap(({ at_r, percent }) => (at_r === undefined ? [] : { at_r, percent }));
  const problem =
    lackOfExits(values) ?? (inR?.length !== targets?.length && 'A template fits any trade, so give its targets in R.');
  if (problem) throw refuse('rules', problem);
  if (close_at) throw refuse('rules', 'A template fits any trade, so give its time stop in minutes.');
  if (partial_exit_at_r) throw refuse('rules', 'A template has no partial exit. Give it as a target.');
  return { ...others, targets: inR };
}

function SaveTemplate({ values, names, onDone }: { values: ExitValues; names: string[]; onDone(): void }) {
  const form = useForm({
    initial: { name: '' },
    save: ({ name }) => call('save_exit_template', { name, rules: templateOf(values) }),
    onSaved: onDone,
  });
  const exists = names.some((name) => name.toLowerCase() === form.values.name.trim().toLowerCase());
  return (
    <Form form={form} gap={6}>
      <Group gap={6} wrap="nowrap" align="flex-start">
        <TextInput
          size="xs"
          flex={1}
          aria-label="Template name"
          placeholder="Name"
          autoFocus
          {...form.getInputProps('name')}
        />
        <Submit form={form}>{exists ? 'Replace it' : 'Save'}</Submit>
        <Button variant="default" onClick={onDone}>
          Not now
        </Button>
      </Group>
    </Form>
  );
}

/** Applying a template fills in the fields, so that all that will be sent is in view and can be changed. */
export function ExitTemplates({ form: { values, set } }: { form: Fields<ExitValues> }) {
  const templates = useOperation('list_exit_templates', {}).data?.templates ?? [];
  const remove = useAction('delete_exit_template');
  const [doing, setDoing] = useState<'saving' | 'deleting' | null>(null);
  const [picked, setPicked] = useState<string | null>(null);
  const rules = exitRulesOf(values);
  const matching = templates.filter((template) => isSame(exitRulesOf(exitValuesOf(template.rules)), rules));
  const applied = matching.find(({ name }) => name === picked) ?? matching[0];
  const names = templates.map(({ name }) => name);

  function apply(name: string): void {
    const template = templates.find((other) => other.name === name);
    if (template) set(exitValuesOf(template.rules));
    setPicked(name);
    setDoing(null);
  }

  return (
    <PlanSection title="Exit template">
      <Group gap={6} wrap="nowrap">
        <ChoiceField
          size="xs"
          flex={1}
          aria-label="Apply a template"
          placeholder={names.length > 0 ? 'Apply a template' : 'None is saved yet'}
          disabled={names.length === 0}
          options={names}
          value={applied?.name ?? null}
          onChange={apply}
        />
        <Button variant="default" disabled={!exitRulesIn(rules)} onClick={() => setDoing('saving')}>
          Save as
        </Button>
        <Button variant="default" disabled={!applied} onClick={() => setDoing('deleting')}>
          Delete
        </Button>
      </Group>
      {doing === 'saving' && <SaveTemplate values={values} names={names} onDone={() => setDoing(null)} />}
      {doing === 'deleting' && applied && (
        <>
          <Hint className="wraps">Delete “{applied.name}”? This ticket and your trades keep their rules.</Hint>
          <YesOrNo
            yes="Delete the template"
            no="Keep it"
            busy={remove.isPending}
            onAnswer={(yes) =>
              yes ? remove.mutate({ name: applied.name }, { onSuccess: () => setDoing(null) }) : setDoing(null)
            }
          />
        </>
      )}
    </PlanSection>
  );
}
