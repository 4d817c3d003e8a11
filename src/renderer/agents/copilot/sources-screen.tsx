import { Button, Checkbox, Group, Stack, TextInput } from '@mantine/core';
import type { Source } from '#shared/catalogue/copilot';
import { call, useAction, useOperation } from '../../kit/api/client';
import { Hint, Muted, Panel, Screen } from '../../kit/components/layout';
import { Loaded } from '../../kit/components/states';
import { Form, Submit } from '../../kit/forms/form';
import { useForm } from '../../kit/forms/use-form';
import { SearchForm } from './search-form';

function AddSource() {
  const form = useForm({
    initial: { name: '', command: '' },
    adds: true,
    save: ({ name, command }) =>
      call('add_copilot_source', {
        name,
        ...(/^\s*https?:\/\//.test(command) ? { url: command.trim() } : { command }),
      }),
  });
  return (
    <Form form={form} gap="xs">
      <Muted>
        The Copilot is offered only the tools that a server marks as read-only, and only those that you tick. That mark
        is the server’s own word, so add servers that you trust.
      </Muted>
      <Group align="flex-start" gap="xs">
        <TextInput label="Name" w={180} {...form.getInputProps('name')} />
        <TextInput
          label="Command or address"
          placeholder="A program with its arguments, or https://…"
          flex={1}
          {...form.getInputProps('command')}
        />
        <Submit form={form} size="sm" mt={22}>
          Connect
        </Submit>
      </Group>
    </Form>
  );
}

function SourcePanel({ source: { id: source_id, name, command, url, allowed_tools } }: { source: Source }) {
  const tools = useOperation('list_source_tools', { source_id }, { refresh: 'never' });
  const allow = useAction('allow_source_tools');
  const remove = useAction('remove_copilot_source');
  return (
    <Panel
      title={name}
      actions={
        <Button variant="subtle" color="gray" onClick={() => remove.mutate({ source_id })}>
          Remove
        </Button>
      }
    >
      <Hint mb="xs" truncate>
        {command ?? url}
      </Hint>
      <Loaded query={tools}>
        {({ tools }) => (
          <Checkbox.Group
            aria-label={`Tools of ${name}`}
            value={allowed_tools}
            onChange={(chosen) => allow.mutate({ source_id, tools: chosen })}
          >
            <Stack gap="xs">
              {tools.map((tool) => (
                <Checkbox
                  key={tool.name}
                  value={tool.name}
                  label={tool.name}
                  disabled={!tool.read_only}
                  description={tool.read_only ? tool.description : 'Not read-only, so it is never offered.'}
                />
              ))}
            </Stack>
          </Checkbox.Group>
        )}
      </Loaded>
    </Panel>
  );
}

export function SourcesScreen() {
  const search = useOperation('get_search_settings', {});
  const sources = useOperation('list_copilot_sources', {});
  return (
    <Screen title="AI Providers">
      <Panel title="Web search">
        <Loaded query={search}>{(settings) => <SearchForm settings={settings} />}</Loaded>
      </Panel>
      <Panel title="Add an MCP server">
        <AddSource />
      </Panel>
      <Loaded query={sources}>
        {({ sources }) => sources.map((source) => <SourcePanel key={source.id} source={source} />)}
      </Loaded>
    </Screen>
  );
}
