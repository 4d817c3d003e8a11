import { Group, Text, TextInput } from '@mantine/core';
import { IconBookmark } from '@tabler/icons-react';
import { type LearningContent, type LearningSource, learningContent } from '#shared/catalogue/learnings';
import { FeedBadge } from '../../kit/components/badges';
import { Hint, TextLink } from '../../kit/components/layout';
import { formatTime } from '../../kit/format/times';
import type { EditorProps, LibraryKind } from '../editor/kind';
import { LibraryScreen } from '../editor/library-screen';
import { MarkdownField } from '../editor/markdown-field';
import { SymbolField } from '../editor/symbol-field';
import { GiveToSession } from './give-to-session';

const SOURCE_SCREENS: Record<LearningSource['kind'], string> = {
  research: '~/research',
  review: '~/sessions',
  trade: '~/journal',
};

function Source({ source }: { source: LearningSource }) {
  return (
    <Group gap="xs">
      <Text size="sm">
        Source:{' '}
        <TextLink href={`${SOURCE_SCREENS[source.kind]}/${encodeURIComponent(source.id)}`}>{source.title}</TextLink>
      </Text>
      <FeedBadge feed={source.feed} />
    </Group>
  );
}

function LearningEditor({ form }: EditorProps<LearningContent>) {
  const { source, as_of } = form.values;
  return (
    <>
      <Group align="flex-start">
        <TextInput label="Name" required flex={1} {...form.text('name')} />
        <SymbolField
          w={180}
          placeholder="Any market"
          {...form.text('symbol')}
          onChange={(symbol) => form.set({ symbol: symbol || null })}
        />
      </Group>
      <MarkdownField label="Finding" required minRows={6} placeholder="Markdown" {...form.text('text')} />
      {source && <Source source={source} />}
      {as_of && (
        <Hint>
          Known since {formatTime(as_of)}, market time. Backtests and replays read it only from then, and an edit moves
          that to the present.
        </Hint>
      )}
    </>
  );
}

const LEARNINGS: LibraryKind<LearningContent> = {
  kind: 'learning',
  title: 'Learnings',
  noun: 'learning',
  icon: IconBookmark,
  about:
    'A learning is a finding that your sessions can read. Save one from a research report, a session’s review or a trade, and it keeps its source.',
  schema: learningContent,
  blank: { name: '', text: '', symbol: null, source: null, as_of: null },
  Editor: LearningEditor,
  Actions: ({ item }) => <GiveToSession field="learning_ids" id={item.id} />,
};

export const LearningsScreen = () => <LibraryScreen kind={LEARNINGS} />;
