import { Anchor, Button, Group, Modal, Stack, Text, Textarea, TextInput } from '@mantine/core';
import { useState } from 'react';
import { Link } from 'wouter';
import type { LearningSource } from '#shared/catalogue/learnings';
import { call, useOperation } from '../../kit/api/client';
import { Form } from '../../kit/forms/form';
import { useForm } from '../../kit/forms/use-form';
import { SessionChoices } from './give-to-session';

type Source = Pick<LearningSource, 'kind' | 'id'>;

function NewLearning({ source, selected, onDone }: { source: Source; selected: string; onDone(): void }) {
  const form = useForm({
    initial: { name: '', text: selected },
    keepAs: `learning-of/${source.id}`,
    save: (words) => call('create_learning', { ...words, source_kind: source.kind, source_id: source.id }),
  });
  if (form.result) {
    return (
      <Stack gap="sm">
        <Text size="sm" role="status">
          Saved. Which sessions should read it?
        </Text>
        <SessionChoices field="learning_ids" id={form.result.learning.id} />
        <Button ml="auto" onClick={onDone} autoFocus>
          Done
        </Button>
      </Stack>
    );
  }
  return (
    <Form form={form} submit="Save">
      <TextInput label="Name" maxLength={120} data-autofocus {...form.getInputProps('name')} />
      <Textarea
        label="Finding"
        description="Text that you select before you press the button is filled in."
        autosize
        minRows={4}
        maxRows={12}
        {...form.getInputProps('text')}
      />
    </Form>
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
