import { Button, Modal } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconSparkles } from '@tabler/icons-react';
import type { LibraryItem } from '#shared/catalogue/library';
import { AsOfField, asOfIn } from '../../kit/components/as-of-field';
import { Muted } from '../../kit/components/layout';
import { NeedsProvider, useLacksProvider } from '../../kit/components/needs-provider';
import { Form } from '../../kit/forms/form';
import { useForm } from '../../kit/forms/use-form';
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
  const form = useForm({
    initial: { as_of: '', skill_ids: content.skill_ids },
    save: ({ as_of }, { skill_ids }) => start(item.id, { as_of: asOfIn(as_of), account_id: account?.id, skill_ids }),
    onSaved: onStarted,
  });
  return (
    <Form form={form} submit="Start" disabled={lacksProvider}>
      <Muted>Your AI provider writes it from the market of the account “{account?.name}”, at its usual cost.</Muted>
      <AsOfField {...form.getInputProps('as_of')} />
      <SkillsField value={form.values.skill_ids} onChange={(skill_ids) => form.setValues({ skill_ids })} />
      {lacksProvider && <NeedsProvider />}
    </Form>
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
