import { Button, Group, Stack, ThemeIcon } from '@mantine/core';
import { IconCheck } from '@tabler/icons-react';
import type { Output } from '#shared/catalogue';
import { Hint, Muted, Panel, Strong } from '../kit/components/layout';
import { Segments } from '../kit/components/picker';
import { choose, useChoice, useChosen } from '../kit/state/choices';
import { type Step, useSteps, WAYS } from './steps';

function StepRow({ step, number }: { step: Step; number: number }) {
  return (
    <Group component="li" wrap="nowrap" px="md" py="xs" gap="sm">
      <ThemeIcon size={24} radius="xl" variant="light" color={step.done ? 'teal' : 'gray'} fz="xs" fw={600}>
        {step.done ? <IconCheck size={14} role="img" aria-label="Done" /> : number}
      </ThemeIcon>
      <Stack gap={0} flex={1}>
        <Strong>{step.title}</Strong>
        <Muted>{step.text}</Muted>
      </Stack>
      {step.action}
    </Group>
  );
}

export const useChecklistHidden = () =>
  [useChosen('checklist.hidden') === 'true', (hidden: boolean) => choose('checklist.hidden', String(hidden))] as const;

export function Checklist({ done }: { done: Output<'get_checklist'> }) {
  const [, setHidden] = useChecklistHidden();
  const way = useChoice('checklist.way', WAYS);
  const steps = useSteps(done)[way.value];
  // After the first trade, positions stand above this list, and only its first rows are in view.
  const shown = done.trade_approved ? steps.toSorted((a, b) => Number(a.done) - Number(b.done)) : steps;
  return (
    <Panel
      flush
      title="Getting started"
      actions={
        <Group gap="xs">
          <Segments label="How you will trade" {...way} />
          <Hint>
            {steps.filter((step) => step.done).length} of {steps.length} done
          </Hint>
          <Button variant="subtle" color="gray" size="compact-xs" onClick={() => setHidden(true)}>
            Hide
          </Button>
        </Group>
      }
    >
      <ol className="rows">
        {shown.map((step) => (
          <StepRow key={step.title} step={step} number={steps.indexOf(step) + 1} />
        ))}
      </ol>
    </Panel>
  );
}
