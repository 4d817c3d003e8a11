import { Button, Modal, Stack, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconSparkles } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import type { LibraryItem } from '#shared/catalogue/library';
import { AsOfField, asOfIn } from '../../kit/components/as-of-field';
import { NeedsProvider, useLacksProvider } from '../../kit/components/needs-provider';
import { Problem } from '../../kit/components/states';
import { useAccount } from '../../kit/state/desk';
import { SkillsField } from '../editor/skills-field';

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
  const lacksProvider = useLacksProvider();
  const [asOf, setAsOf] = useState('');
  const [chosen, setChosen] = useState<string[]>();
  const starting = useMutation({
    mutationFn: () => start(item.id, { as_of: asOfIn(asOf), account_id: account?.id, skill_ids: chosen }),
    onSuccess: onStarted,
  });
  return (
    <Stack gap="sm">
      <Text size="sm" c="dimmed">
        Your AI provider writes it from the market of the account “{account?.name}”, at its usual cost.
      </Text>
      <AsOfField value={asOf} onChange={setAsOf} />
      <SkillsField value={chosen ?? content.skill_ids} onChange={setChosen} />
      {lacksProvider && <NeedsProvider />}
      {starting.error && <Problem>{starting.error.message}</Problem>}
      <Button ml="auto" disabled={lacksProvider} loading={starting.isPending} onClick={() => starting.mutate()}>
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
