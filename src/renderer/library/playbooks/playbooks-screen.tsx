import { Group, TagsInput, Textarea, TextInput } from '@mantine/core';
import { IconBook2 } from '@tabler/icons-react';
import { BIAS_LABELS, type PlaybookContent, playbookContent } from '#shared/catalogue/playbooks';
import { TIMEFRAMES } from '#shared/timeframes';
import { ChoiceField } from '../../kit/components/picker';
import type { EditorProps, LibraryKind } from '../editor/kind';
import { LibraryScreen } from '../editor/library-screen';
import { MarkdownField } from '../editor/markdown-field';
import { useSymbolNames } from '../editor/use-symbol-names';

function PlaybookEditor({ form }: EditorProps<PlaybookContent>) {
  const { values, set, text } = form;
  const symbols = useSymbolNames();
  return (
    <>
      <TextInput label="Name" required {...text('name')} />
      <Textarea label="Description" autosize {...text('description')} />
      <Group grow align="flex-start">
        <ChoiceField label="Bias" options={BIAS_LABELS} value={values.bias} onChange={(bias) => set({ bias })} />
        <ChoiceField
          label="Primary timeframe"
          options={TIMEFRAMES}
          value={values.primary_timeframe}
          onChange={(primary_timeframe) => set({ primary_timeframe })}
        />
        <ChoiceField
          label="Entry timeframe"
          options={TIMEFRAMES}
          value={values.entry_timeframe}
          onChange={(entry_timeframe) => set({ entry_timeframe })}
        />
      </Group>
      <Group grow align="flex-start">
        <TagsInput
          label="Preferred symbols"
          placeholder={values.preferred_symbols.length > 0 ? undefined : 'Any'}
          data={symbols}
          value={values.preferred_symbols}
          error={form.errorAt('preferred_symbols')}
          onChange={(preferred_symbols) => set({ preferred_symbols })}
        />
        <TextInput label="Preferred hours" placeholder="08:00-11:00 Europe/London" {...text('preferred_hours')} />
      </Group>
      <MarkdownField label="Setup" required placeholder="What the market must look like" {...text('setup')} />
      <MarkdownField label="Entry" placeholder="The trigger, and the kind of order" {...text('entry')} />
      <MarkdownField
        label="Risk"
        placeholder="Where the stop and the target go, and how much to risk"
        {...text('risk')}
      />
      <MarkdownField label="Management" placeholder="What to do while the trade is open" {...text('management')} />
      <MarkdownField label="Invalidation" placeholder="When to stand aside" {...text('invalidation')} />
    </>
  );
}

const PLAYBOOKS: LibraryKind<PlaybookContent> = {
  kind: 'playbook',
  title: 'Playbooks',
  noun: 'playbook',
  icon: IconBook2,
  about:
    'A playbook is a trading method in your own words, for a session to follow. It guides the agent; your risk limits bind it.',
  schema: playbookContent,
  blank: { ...playbookContent.parse({ name: '-', setup: '-' }), name: '', setup: '' },
  Editor: PlaybookEditor,
};

export const PlaybooksScreen = () => <LibraryScreen kind={PLAYBOOKS} />;
