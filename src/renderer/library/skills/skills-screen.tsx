import { Autocomplete, Group, Textarea, TextInput } from '@mantine/core';
import { IconSchool } from '@tabler/icons-react';
import { type SkillContent, skillContent } from '#shared/catalogue/skills';
import type { EditorProps, LibraryKind } from '../editor/kind';
import { LibraryScreen } from '../editor/library-screen';
import { MarkdownField } from '../editor/markdown-field';

const USUAL_CATEGORIES = ['general', 'analysis', 'preparation', 'sentiment', 'risk', 'review'];

function SkillEditor({ form }: EditorProps<SkillContent>) {
  return (
    <>
      <Group align="flex-start">
        <TextInput label="Name" required flex={1} {...form.text('name')} />
        <Autocomplete
          label="Category"
          w={180}
          data={USUAL_CATEGORIES}
          filter={({ options }) => options}
          {...form.text('category')}
          onChange={(category) => form.set({ category })}
        />
      </Group>
      <Textarea label="When to use it" autosize {...form.text('description')} />
      <MarkdownField label="Guidance" required minRows={12} placeholder="Markdown" {...form.text('body')} />
    </>
  );
}

const SKILLS: LibraryKind<SkillContent> = {
  kind: 'skill',
  title: 'Skills',
  noun: 'skill',
  icon: IconSchool,
  about:
    'A skill is guidance that an agent loads for a task, such as how you read market structure. Any Markdown file can be one.',
  schema: skillContent,
  blank: { name: '', category: 'general', description: '', body: '' },
  Editor: SkillEditor,
  plainExtension: '.md',
};

export const SkillsScreen = () => <LibraryScreen kind={SKILLS} />;
