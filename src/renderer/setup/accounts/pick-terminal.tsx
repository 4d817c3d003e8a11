import { Button, Checkbox, Group, Radio, Stack, Text, Textarea, TextInput } from '@mantine/core';
import { useState } from 'react';
import type { Output } from '#shared/catalogue';
import { call, useAction } from '../../kit/api/client';
import { refuse } from '../../kit/api/refusals';
import { Muted, Panel } from '../../kit/components/layout';
import { linesOf } from '../../kit/format/wording';
import { FormNotices, Submit } from '../../kit/forms/form';
import { useForm } from '../../kit/forms/use-form';
import { JobProgress } from '../../kit/jobs/job-progress';

export type Found = Output<'probe_terminal'> & { path: string; portable: boolean; command: string[] | null };

interface Props {
  setup: Output<'get_terminal_setup'>;
  terminals: Output<'list_terminals'>['terminals'];
  onFound(found: Found): void;
}

function PrivatePython({ setup }: Pick<Props, 'setup'>) {
  const install = useAction('install_python');
  const [earlierJob] = useState(setup.install_job_id);
  const jobId = install.data?.job_id ?? earlierJob;
  const ready = setup.python_ready;
  return (
    <>
      {ready ? (
        <Text size="sm">Python and MetaQuotes’ package are ready.</Text>
      ) : (
        <Muted>
          Countersign talks to the terminal through MetaQuotes’ Python package. It downloads that into an environment of
          its own.
        </Muted>
      )}
      {jobId && <JobProgress jobId={jobId} />}
      {!setup.install_job_id && (
        <Button
          w="fit-content"
          variant={ready ? 'default' : 'filled'}
          loading={install.isPending}
          onClick={() => install.mutate({})}
        >
          {ready ? 'Update the package' : 'Set up Python'}
        </Button>
      )}
    </>
  );
}

export function PickTerminal({ setup, terminals, onFound }: Props) {
  const form = useForm({
    initial: {
      path: terminals.find(({ account_id }) => account_id === null)?.path ?? '',
      portable: false,
      ownCommand: setup.command !== null || (!setup.on_windows && !setup.python_ready),
      command: setup.command?.join('\n') ?? '',
    },
    async save({ path, portable, ownCommand, command }) {
      const which = { path, portable, command: ownCommand ? linesOf(command) : null };
      if (which.command?.length === 0) throw refuse('command', 'Give the command that starts Python.');
      return { ...(await call('probe_terminal', which)), ...which };
    },
    onSaved: onFound,
  });
  const { path, ownCommand } = form.values;

  return (
    <Stack component="form" onSubmit={form.submit} gap="md" maw={760}>
      <Panel title="1. Terminal">
        <Stack gap="sm">
          <Muted>
            {terminals.length === 0 && 'No terminal was found in the usual places. '}
            Open it and log in to the account first. Each account needs its own installation.
          </Muted>
          {terminals.length > 0 && (
            <Radio.Group label="On this PC" value={path} onChange={(value) => form.setFieldValue('path', value)}>
              <Stack gap={6} mt={6}>
                {terminals.map((terminal) => (
                  <Radio
                    key={terminal.path}
                    value={terminal.path}
                    label={terminal.account_id ? `${terminal.name} (connected)` : terminal.name}
                  />
                ))}
              </Stack>
            </Radio.Group>
          )}
          <TextInput
            label="Path of the terminal"
            placeholder="C:\Program Files\MetaTrader 5\terminal64.exe"
            {...form.getInputProps('path')}
          />
          <Checkbox
            label="I start this terminal with /portable"
            {...form.getInputProps('portable', { type: 'checkbox' })}
          />
        </Stack>
      </Panel>
      <Panel title="2. Python">
        <Stack gap="sm">
          {!ownCommand && <PrivatePython setup={setup} />}
          <Checkbox
            label="Start Python with my own command, as under Wine"
            {...form.getInputProps('ownCommand', { type: 'checkbox' })}
          />
          {ownCommand && (
            <Textarea
              label="Command"
              description="The program, then each argument, one on a line. That Python needs the MetaTrader5 package."
              placeholder={'wine\nC:\\Python312\\python.exe'}
              rows={3}
              spellCheck={false}
              {...form.getInputProps('command')}
            />
          )}
        </Stack>
      </Panel>
      <FormNotices form={form} />
      <Group gap="sm">
        <Submit form={form} disabled={!ownCommand && !setup.python_ready}>
          Read the account
        </Submit>
        {form.saving && (
          <Muted role="status">Waiting for the terminal. If it has to start, this can take a minute.</Muted>
        )}
      </Group>
    </Stack>
  );
}
