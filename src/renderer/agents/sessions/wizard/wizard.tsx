import { Box, Button, Group, Stack, Stepper } from '@mantine/core';
import { type ComponentType, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { Link, useLocation } from 'wouter';
import { call, showError } from '../../../kit/api/client';
import { Refusal } from '../../../kit/api/refusals';
import { ArmedButton } from '../../../kit/components/armed-button';
import { Screen } from '../../../kit/components/layout';
import { FormNotices } from '../../../kit/forms/form';
import { useForm } from '../../../kit/forms/use-form';
import { SessionFacts } from '../session-facts';
import { HoursStep } from './hours-step';
import { MarketStep } from './market-step';
import { ModelStep } from './model-step';
import { PlanStep } from './plan-step';
import { autopilotOf, faultsIn, saveSession, type Values, type WizardForm } from './values';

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
  { label: 'Plan', Fields: PlanStep, checked: ['instructions'] },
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
export function Wizard({ initial: given, sessionId }: { initial: Values; sessionId?: string }) {
  const [, navigate] = useLocation();
  // Choosing another account in the top bar must not move a session that is half made.
  const [first] = useState(given);
  // One that exists is followed, so that saving does not undo what was changed elsewhere meanwhile.
  const initial = sessionId ? given : first;
  const starts = useRef(false);
  const form = useForm({
    initial,
    keepAs: `session/${sessionId ?? `new/${initial.account_id}/${initial.idea_ids}`}`,
    async save(values) {
      const session_id = await saveSession(values, sessionId).catch(openFaultyStep);
      // It exists by now, so a refusal to start is told on its own page.
      if (starts.current) await call('start_session', { session_id }).catch(showError);
      return session_id;
    },
    onSaved: (id) => navigate(`/${id}`),
  });
  const [place, setPlace] = useState(0);
  const editing = sessionId !== undefined;
  const steps = STEPS.filter((step) => !step.autonomousOnly || form.values.kind === 'autonomous');
  const { Fields } = steps[place] as Step;
  const atEnd = place === steps.length - 1;

  /** Opens the first step before `end` that has a fault, if there is one. */
  function stopsBefore(end: number): boolean {
    const faults = faultsIn(form.values);
    const faulty = steps.slice(0, end).findIndex(({ checked }) => checked.some((field) => field in faults));
    form.setErrors(faulty < 0 ? {} : faults);
    if (faulty >= 0) setPlace(faulty);
    return faulty >= 0;
  }

  /** The step is drawn at once, because a refusal goes beside a field only if that is in view. */
  function openFaultyStep(error: Error): never {
    const paths = error instanceof Refusal ? error.fields.map(([path]) => path) : [];
    const faulty = steps.findIndex(({ checked }) => checked.some((field) => paths.includes(field)));
    if (faulty >= 0) flushSync(() => setPlace(faulty));
    throw error;
  }

  const goTo = (wanted: number) => stopsBefore(wanted) || setPlace(wanted);

  function finish(start: boolean) {
    starts.current = start;
    if (!stopsBefore(steps.length)) form.submit();
  }

  function discard() {
    form.discard();
    setPlace(0);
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
          <FormNotices form={{ ...form, discard }} />
        </Stack>
        <Group gap="xs">
          <Button variant="subtle" component={Link} href={`/${sessionId ?? ''}`} mr="auto" onClick={discard}>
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
            <Button variant={editing ? 'filled' : 'default'} disabled={form.saving} onClick={() => finish(false)}>
              {editing ? 'Save' : 'Create'}
            </Button>
          )}
          {!editing && atEnd && (
            // It takes the place of Next, so the second click of a double click would land on it.
            <ArmedButton loading={form.saving} onClick={() => finish(true)}>
              Create and start
            </ArmedButton>
          )}
        </Group>
      </Screen>
    </Box>
  );
}
