import { Anchor, Button, Checkbox, MultiSelect, SimpleGrid, Stack, Text, Textarea, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useMutation } from '@tanstack/react-query';
import { Link } from 'wouter';
import { MAX_RESEARCH_SKILLS } from '../../shared/catalogue/research';
import { call, useOperation } from '../api/client';
import { Problem } from '../components/states';
import { SymbolSelect } from '../components/symbol-select';

interface Props {
  accountId: string;
  symbol: string | null;
  onStarted(runId: string): void;
}

export function NewRun({ accountId, symbol, onStarted }: Props) {
  const skills = useOperation('list_skills', { limit: 200 }).data?.skills ?? [];
  const hasNoProvider = useOperation('list_providers', {}).data?.providers.length === 0;
  const form = useForm({
    initialValues: { symbol, question: '', asOf: '', skill_ids: [] as string[], with_images: false },
  });
  const start = useMutation({
    async mutationFn({ symbol: chosen, question, asOf, ...rest }: typeof form.values) {
      const { workspace } = await call('create_research_workspace', { account_id: accountId, symbol: chosen ?? '' });
      const as_of = asOf ? new Date(asOf).toISOString() : undefined;
      return call('start_research_run', {
        workspace_id: workspace.id,
        question: question.trim() || undefined,
        as_of,
        ...rest,
      });
    },
    onSuccess: ({ run_id }) => onStarted(run_id),
  });

  return (
    <form onSubmit={form.onSubmit((values) => start.mutate(values))}>
      <Stack gap="sm">
        <SimpleGrid cols={2} spacing="xs">
          <SymbolSelect
            label="Symbol"
            showLabel
            size="sm"
            accountId={accountId}
            value={form.values.symbol}
            onPick={(picked) => form.setFieldValue('symbol', picked)}
          />
          <TextInput label="As of (your time; now if empty)" type="datetime-local" {...form.getInputProps('asOf')} />
        </SimpleGrid>
        <Textarea
          label="Question"
          placeholder="How does this market behave now, and which setups suit it?"
          rows={3}
          maxLength={2000}
          {...form.getInputProps('question')}
        />
        {skills.length > 0 && (
          <MultiSelect
            label="Skills to apply"
            maxValues={MAX_RESEARCH_SKILLS}
            data={skills.map(({ id, name }) => ({ value: id, label: name }))}
            {...form.getInputProps('skill_ids')}
          />
        )}
        <Checkbox
          label="Show the model chart images too"
          description="It must be able to read images, and they cost more."
          {...form.getInputProps('with_images', { type: 'checkbox' })}
        />
        {hasNoProvider && (
          <Text size="sm">
            Research needs a model. Add one under{' '}
            <Anchor component={Link} href="~/providers" inherit underline="always">
              AI Providers
            </Anchor>
            .
          </Text>
        )}
        {start.error && <Problem>{start.error.message}</Problem>}
        <Button type="submit" size="sm" disabled={hasNoProvider || !form.values.symbol} loading={start.isPending}>
          Start the study
        </Button>
      </Stack>
    </form>
  );
}
