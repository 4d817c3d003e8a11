import { Anchor, Button, Group, Modal, Stack, Text, Textarea, TextInput } from '@mantine/core';
import { isNotEmpty, useForm } from '@mantine/form';
import { useState } from 'react';
import { Link } from 'wouter';
import { type LearningSource, MAX_LEARNING_CHARACTERS } from '#shared/catalogue/learnings';
import { useAction, useOperation } from '../../kit/api/client';
import { Problem } from '../../kit/components/states';
import { SessionChoices } from './give-to-session';

type Source = Pick<LearningSource, 'kind' | 'id'>;

function textProblem(text: string): string | null {
  const { length } = text.trim();
  if (length === 0) return 'Say what you found';
  return length > MAX_LEARNING_CHARACTERS
    ? `At most ${MAX_LEARNING_CHARACTERS} characters, and this has ${length}`
    : null;
}

function NewLearning({ source, selected, onDone }: { source: Source; selected: string; onDone(): void }) {
  const create = useAction('create_learning', { inline: true });
  const form = useForm({
    initialValues: { name: '', text: selected },
    validate: { name: isNotEmpty('Give it a name'), text: textProblem },
  });
  if (create.data) {
    return (
      <Stack gap="sm">
        <Text size="sm" role="status">
          Saved. Which sessions should read it?
        </Text>
        <SessionChoices field="learning_ids" id={create.data.learning.id} />
        <Button ml="auto" onClick={onDone} autoFocus>
          Done
        </Button>
      </Stack>
    );
  }
  return (
    <form
      onSubmit={form.onSubmit((words) => create.mutate({ ...words, source_kind: source.kind, source_id: source.id }))}
    >
      <Stack gap="sm">
        <TextInput label="Name" maxLength={120} data-autofocus {...form.getInputProps('name')} />
        <Textarea
          label="Finding"
          description="Text that you select before you press the button is filled in."
          autosize
          minRows={4}
          maxRows={12}
          {...form.getInputProps('text')}
        />
        {create.error && <Problem>{create.error.message}</Problem>}
        <Button type="submit" ml="auto" loading={create.isPending}>
          Save
        </Button>
      </Stack>
    </form>
  );
}

/** The button that saves a learning from a report, a review or a trade, beside those that were saved from it. */
export function SavedLearnings(source: Source) {
  const [selected, setSelected] = useState<string | null>(null);
  const saved = useOperation('list_learnings', { source_id: source.id, limit: 20 }).data?.learnings ?? [];
  const close = () => setSelected(null);
  return (
    <Group gap="xs">
      <Button variant="default" onClick={() => setSelected(getSelection()?.toString().trim() ?? '')}>
        Save a learning
      </Button>
      {saved.map(({ id, name }) => (
        <Anchor key={id} component={Link} href={`~/learnings/${id}`} size="sm" underline="always" maw={240} truncate>
          {name}
        </Anchor>
      ))}
      <Modal opened={selected !== null} onClose={close} closeOnClickOutside={false} title="Save a learning" size={480}>
        {selected !== null && <NewLearning source={source} selected={selected} onDone={close} />}
      </Modal>
    </Group>
  );
}
