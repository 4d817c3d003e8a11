import { Checkbox, Textarea } from '@mantine/core';
import { MAX_RESEARCH_SKILLS } from '#shared/catalogue/research';
import { call } from '../../kit/api/client';
import { AsOfField, asOfIn } from '../../kit/components/as-of-field';
import { NeedsProvider, useLacksProvider } from '../../kit/components/needs-provider';
import { SymbolSelect } from '../../kit/components/symbol-select';
import { Form } from '../../kit/forms/form';
import { useForm } from '../../kit/forms/use-form';
import { SkillsField } from '../../library/editor/skills-field';

interface Props {
  accountId: string;
  symbol: string | null;
  onStarted(runId: string): void;
}

export function NewRun({ accountId, symbol, onStarted }: Props) {
  const lacksProvider = useLacksProvider();
  const form = useForm({
    initial: { symbol, question: '', as_of: '', skill_ids: [] as string[], with_images: false },
    keepAs: `study/${accountId}`,
    async save({ symbol: chosen, question, as_of, ...rest }) {
      const { workspace } = await call('create_research_workspace', { account_id: accountId, symbol: chosen ?? '' });
      return call('start_research_run', {
        workspace_id: workspace.id,
        question: question.trim() || undefined,
        as_of: asOfIn(as_of),
        ...rest,
      });
    },
    onSaved: ({ run_id }) => onStarted(run_id),
  });

  return (
    <Form form={form} submit="Start the study" disabled={lacksProvider || !form.values.symbol}>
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
      <AsOfField {...form.getInputProps('as_of')} />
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
    </Form>
  );
}
