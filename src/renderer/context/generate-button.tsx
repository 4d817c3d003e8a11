import { Button, Modal, Stack, Text, TextInput } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconSparkles } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import type { LibraryItem } from '../../shared/catalogue/library';
import { toIso } from '../../shared/units';
import { Problem } from '../components/states';
import { useAccount } from '../state/desk';
import { SkillsField } from './fields';

type Start = (
  id: string,
  request: { as_of: string | undefined; account_id: string | undefined; skill_ids: string[] | undefined },
) => Promise<unknown>;

interface Props {
  item: LibraryItem;
  content: { skill_ids: string[] };
  dirty: boolean;
}

function GenerateForm({ item, content, start, onStarted }: Props & { start: Start; onStarted(): void }) {
  const account = useAccount();
  const [asOf, setAsOf] = useState('');
  const [chosen, setChosen] = useState<string[]>();
  const starting = useMutation({
    mutationFn: () =>
      start(item.id, { as_of: asOf ? toIso(Date.parse(asOf)) : undefined, account_id: account?.id, skill_ids: chosen }),
    onSuccess: onStarted,
  });
  return (
    <Stack gap="sm">
      <Text size="sm" c="dimmed">
        Your AI provider writes it from the prices of {account?.name}, at its usual cost.
      </Text>
      <TextInput
        label="As of (your time)"
        description="Leave it empty for now. An earlier time withholds later prices, later results and the web."
        type="datetime-local"
        max="9999-12-31T00:00"
        value={asOf}
        onChange={({ currentTarget }) => setAsOf(currentTarget.value)}
      />
      <SkillsField value={chosen ?? content.skill_ids} onChange={setChosen} />
      {starting.error && <Problem>{starting.error.message}</Problem>}
      <Button ml="auto" loading={starting.isPending} onClick={() => starting.mutate()}>
        Start
      </Button>
    </Stack>
  );
}

/** Makes a layer's Generate button, for the editor's bar. */
export const generateButton = (start: Start) =>
  function GenerateButton(props: Props) {
    const [opened, dialog] = useDisclosure();
    return (
      <>
        <Button
          variant="default"
          leftSection={<IconSparkles size={14} />}
          disabled={props.dirty}
          title={props.dirty ? 'Save first' : undefined}
          onClick={dialog.open}
        >
          Generate
        </Button>
        <Modal opened={opened} onClose={dialog.close} title={`Generate ${props.item.name}`}>
          <GenerateForm {...props} start={start} onStarted={dialog.close} />
        </Modal>
      </>
    );
  };
