import { Button, Checkbox, Stack, Textarea } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useMutation } from '@tanstack/react-query';
import { MAX_RESEARCH_SKILLS } from '#shared/catalogue/research';
import { call } from '../../kit/api/client';
import { AsOfField, asOfIn } from '../../kit/components/as-of-field';
import { NeedsProvider, useLacksProvider } from '../../kit/components/needs-provider';
import { Problem } from '../../kit/components/states';
import { SymbolSelect } from '../../kit/components/symbol-select';
import { SkillsField } from '../../library/editor/skills-field';

interface Props {
  accountId: string;
  symbol: string | null;
  onStarted(runId: string): void;
}

export function NewRun({ accountId, symbol, onStarted }: Props) {
  const lacksProvider = useLacksProvider();
  const form = useForm({
    initialValues: { symbol, question: '', asOf: '', skill_ids: [] as string[], with_images: false },
  });
  const start = useMutation({
    async mutationFn({ symbol: chosen, question, asOf, ...rest }: typeof form.values) {
      const { workspace } = await call('create_research_workspace', { account_id: accountId, symbol: chosen ?? '' });
      return call('start_research_run', {
        workspace_id: workspace.id,
        question: question.trim() || undefined,
        as_of: asOfIn(asOf),
        ...rest,
      });
    },
    onSuccess: ({ run_id }) => onStarted(run_id),
  });

  return (
    <form onSubmit={form.onSubmit((values) => start.mutate(values))}>
      <Stack gap="sm">
        <SymbolSelect
          label="Symbol"
          showLabel
          size="sm"
          accountId={accountId}
          value={form.values.symbol}
          onPick={(picked) => form.setFieldValue('symbol', picked)}
        />
        <Textarea
          label="Question"
          placeholder="How does this market behave now, and which setups suit it?"
          rows={3}
          maxLength={2000}
          {...form.getInputProps('question')}
        />
        <AsOfField value={form.values.asOf} onChange={(typed) => form.setFieldValue('asOf', typed)} />
        <SkillsField
          max={MAX_RESEARCH_SKILLS}
          value={form.values.skill_ids}
          onChange={(ids) => form.setFieldValue('skill_ids', ids)}
        />
        <Checkbox
          label="Show the model chart images too"
          description="It must be able to read images, and they cost more."
          {...form.getInputProps('with_images', { type: 'checkbox' })}
        />
        {lacksProvider && <NeedsProvider />}
        {start.error && <Problem>{start.error.message}</Problem>}
        <Button type="submit" size="sm" disabled={lacksProvider || !form.values.symbol} loading={start.isPending}>
          Start the study
        </Button>
      </Stack>
    </form>
  );
}
