import { CloseButton, Group, ScrollArea, Stack, Title } from '@mantine/core';
import { IconSignature } from '@tabler/icons-react';
import { ApprovalCard } from '../approvals/approval-card';
import { OutcomeCard } from '../approvals/outcome-card';
import { useApprovals } from '../approvals/use-approvals';
import { Tag } from '../components/badges';
import { Empty, Problem } from '../components/states';
import { TestProposalButton } from '../components/test-proposal-button';
import { setDockOpen, useDesk } from '../state/desk';

export function Dock() {
  const open = useDesk((desk) => desk.dockOpen);
  const { cards, outcomeIds, dismiss, error } = useApprovals();
  if (!open) return null;
  return (
    <>
      <Group justify="space-between" px="sm" py={8}>
        <Group gap="xs">
          <Title order={2}>Copilot</Title>
          {cards.length > 0 && <Tag color="indigo">{`${cards.length} waiting`}</Tag>}
        </Group>
        <CloseButton aria-label="Close the dock" onClick={() => setDockOpen(false)} />
      </Group>
      <ScrollArea flex={1} scrollbars="y">
        <Stack px="sm" pb="sm" gap="sm" aria-live="polite" aria-relevant="additions">
          {error && <Problem>{error.message}</Problem>}
          {cards.map((card) => (
            <div key={card.request.request_id} id={card.request.request_id}>
              <ApprovalCard card={card} />
            </div>
          ))}
          {outcomeIds.map((id) => (
            <OutcomeCard key={id} requestId={id} onDismiss={() => dismiss(id)} />
          ))}
          {cards.length + outcomeIds.length === 0 && (
            <Empty icon={IconSignature} title="Nothing waits for you" action={<TestProposalButton variant="default" />}>
              When an agent proposes a live order, its card appears here. Nothing is sent until you approve it.
            </Empty>
          )}
        </Stack>
      </ScrollArea>
    </>
  );
}
