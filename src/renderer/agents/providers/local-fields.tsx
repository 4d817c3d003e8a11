import { Alert, TextInput } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import { CONFINED_AGENTS, confinedAgentOf, UNCONFINED } from '#shared/local-agents';
import { Hint } from '../../kit/components/layout';
import type { ProviderFields } from './provider-values';

export function LocalFields({ form }: { form: ProviderFields }) {
  const command = form.values.command.trim();
  const known = confinedAgentOf(command);
  return (
    <>
      <TextInput
        label="Command"
        description="Starts an agent on this PC that speaks the Agent Client Protocol. It uses its own sign-in and model, so no cost is counted, and a session shows it no chart images."
        {...form.getInputProps('command')}
      />
      {known && (
        <Hint>
          {CONFINED_AGENTS[known].label} runs here without its own file tools, shell, web access, hooks and other
          servers.
        </Hint>
      )}
      {command && !known && (
        <Alert color="yellow" p="xs" icon={<IconAlertTriangle size={16} />}>
          {UNCONFINED}
        </Alert>
      )}
    </>
  );
}
