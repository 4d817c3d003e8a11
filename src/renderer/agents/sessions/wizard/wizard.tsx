import { Box, Button, Group, Stack, Stepper } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useMutation } from '@tanstack/react-query';
import { type ComponentType, useState } from 'react';
import { Link, useLocation } from 'wouter';
import { call, showError } from '../../../kit/api/client';
import { Screen } from '../../../kit/components/layout';
import { Problem } from '../../../kit/components/states';
import { SessionFacts } from '../session-facts';
import { HoursStep } from './hours-step';
import { MarketStep } from './market-step';
import { ModelStep } from './model-step';
import { PlanStep } from './plan-step';
import { autopilotOf, CHECKS, saveSession, type Values, type WizardForm } from './values';

interface Step {
  label: string;
  Fields: ComponentType<{ form: WizardForm; editing: boolean }>;
  /** Must be right before the next step opens. */
  checked: string[];
  autonomousOnly?: true;
}

function ReviewStep({ form: { values } }: { form: WizardForm }) {
  const autopilot = autopilotOf(values);
  const other_symbols = autopilot ? [] : values.other_symbols;
  return <SessionFacts session={{ ...values, other_symbols, autopilot }} linked={false} />;
}

const STEPS: Step[] = [
  { label: 'Market', Fields: MarketStep, checked: ['name', 'symbol'] },
  { label: 'Plan', Fields: PlanStep, checked: [] },
  {
    label: 'Model',
    Fields: ModelStep,
    checked: ['risk_percent', 'daily_budget_usd', 'max_cycles_per_day'],
    autonomousOnly: true,
  },
  {
    label: 'Hours',
    Fields: HoursStep,
    checked: ['hours.days', 'hours.from', 'hours.to', 'min_wake_minutes', 'max_wake_minutes'],
    autonomousOnly: true,
  },
  { label: 'Review', Fields: ReviewStep, checked: [] },
];

/** Makes a session, or with `sessionId` edits one, which can be saved from any step. */
export function Wizard({ initial, sessionId }: { initial: Values; sessionId?: string }) {
  const form = useForm<Values>({ initialValues: initial, validate: CHECKS });
  const [, navigate] = useLocation();
  const [place, setPlace] = useState(0);
  const editing = sessionId !== undefined;
  const steps = STEPS.filter((step) => !step.autonomousOnly || form.values.kind === 'autonomous');
  const { Fields } = steps[place] as Step;
  const atEnd = place === steps.length - 1;

  const save = useMutation({
    async mutationFn(start: boolean) {
      const session_id = await saveSession(form.values, sessionId);
      // It exists by now, so a refusal to start is told on its own page.
      if (start) await call('start_session', { session_id }).catch(showError);
      navigate(`/${session_id}`);
    },
  });

  /** The first step before `end` that has a fault, which is then shown; or -1. */
  const faultBefore = (end: number) =>
    steps.slice(0, end).findIndex(({ checked }) => checked.filter((path) => form.validateField(path).hasError).length);

  function goTo(wanted: number) {
    const fault = faultBefore(wanted);
    setPlace(fault < 0 ? wanted : fault);
  }

  function finish(start: boolean) {
    const fault = faultBefore(steps.length);
    if (fault < 0) save.mutate(start);
    else setPlace(fault);
  }

  return (
    <Box maw={860} mx="auto">
      <Screen title={editing ? `Edit ${initial.name}` : 'New session'}>
        <Stepper active={place} onStepClick={goTo} size="xs" styles={{ content: { display: 'none' } }}>
          {steps.map(({ label }) => (
            <Stepper.Step key={label} label={label} />
          ))}
        </Stepper>
        <Stack className="panel" p="md" gap="md">
          <Fields form={form} editing={editing} />
          {save.error && <Problem>{save.error.message}</Problem>}
        </Stack>
        <Group gap="xs">
          <Button variant="subtle" component={Link} href={`/${sessionId ?? ''}`} mr="auto">
            Cancel
          </Button>
          {place > 0 && (
            <Button variant="default" onClick={() => setPlace(place - 1)}>
              Back
            </Button>
          )}
          {!atEnd && (
            <Button variant={editing ? 'default' : 'filled'} onClick={() => goTo(place + 1)}>
              Next
            </Button>
          )}
          {(editing || atEnd) && (
            <Button variant={editing ? 'filled' : 'default'} disabled={save.isPending} onClick={() => finish(false)}>
              {editing ? 'Save' : 'Create'}
            </Button>
          )}
          {!editing && atEnd && (
            <Button loading={save.isPending} onClick={() => finish(true)}>
              Create and start
            </Button>
          )}
        </Group>
      </Screen>
    </Box>
  );
}
