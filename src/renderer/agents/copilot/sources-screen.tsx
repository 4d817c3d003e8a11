import { Button, Checkbox, Group, Stack, Text, TextInput } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import type { Source } from '#shared/catalogue/copilot';
import { useAction, useOperation } from '../../kit/api/client';
import { Panel, Screen } from '../../kit/components/layout';
import { Loaded, Problem } from '../../kit/components/states';
import { SearchForm } from './search-form';

function AddSource() {
  const add = useAction('add_copilot_source', { inline: true });
  const filled = isNotEmpty('Fill this in.');
  const form = useForm({ initialValues: { name: '', target: '' }, validate: { name: filled, target: filled } });
  const submit = form.onSubmit(({ name, target }) =>
    add.mutate(
      { name, ...(/^https?:\/\//.test(target.trim()) ? { url: target.trim() } : { command: target }) },
      { onSuccess: form.reset },
    ),
  );
  return (
    <form onSubmit={submit}>
      <Stack gap="xs">
        <Text size="sm" c="dimmed">
          The Copilot is offered only the tools that a server marks as read-only, and only those that you tick. That
          mark is the server’s own word, so add servers that you trust.
        </Text>
        <Group align="flex-start" gap="xs">
          <TextInput label="Name" w={180} {...form.getInputProps('name')} />
          <TextInput
            label="Command or address"
            placeholder="A program with its arguments, or https://…"
            flex={1}
            {...form.getInputProps('target')}
          />
          <Button type="submit" size="sm" mt={22} loading={add.isPending}>
            Connect
          </Button>
        </Group>
        {add.error && <Problem>{add.error.message}</Problem>}
      </Stack>
    </form>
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
      <Text size="xs" c="dimmed" mb="xs" truncate>
        {command ?? url}
      </Text>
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
    <Screen title="Copilot sources">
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
