import { Badge, Box, Button, Group, Text, Tooltip } from '@mantine/core';
import { IconLayoutSidebarRight } from '@tabler/icons-react';
import { ConsentNotice } from '../agents/connections/consent';
import { toggleCopilot, useConversation } from '../agents/copilot/chat-state';
import { useCards } from '../desk/approvals/use-approvals';
import { HaltButton } from '../desk/halt/halt-button';
import { useLink } from '../kit/api/events';
import { FeedBadge, MoneyBadge } from '../kit/components/badges';
import { Amount, Stat } from '../kit/components/figures';
import { HeadroomGauge, nearestFloor } from '../kit/components/headroom';
import { ChoiceField } from '../kit/components/picker';
import { JobTray } from '../kit/jobs/job-tray';
import { namesById } from '../kit/state/choices';
import { showAccount, useAccount, useBoundAccounts, useDockOpen, useRiskStatus } from '../kit/state/desk';
import { ReplayClock } from '../testing/history/replay-clock';

/** Why the figures on screen cannot be trusted, or null. */
export function useOutage(): string | null {
  const lostApp = useLink((link) => link.connected === false);
  const offline = useBoundAccounts().find(({ online }) => !online);
  if (lostApp) return 'The app does not answer. If it was restarted, open the new address that it printed.';
  return offline ? `${offline.name}: ${offline.offline_reason}` : null;
}

function Health() {
  const outage = useOutage();
  return (
    <Tooltip label={outage} disabled={!outage} multiline maw={360}>
      <Group gap={6} wrap="nowrap" role="status" tabIndex={outage ? 0 : undefined}>
        <Box w={7} h={7} bdrs="xl" bg={outage ? 'var(--cs-down)' : 'var(--cs-up)'} />
        <Text
          size="xs"
          className={outage ? undefined : 'if-wide'}
          c={outage ? 'var(--cs-down)' : 'dimmed'}
          fw={outage ? 700 : 400}
        >
          {outage ? 'Disconnected' : 'Connected'}
        </Text>
      </Group>
    </Tooltip>
  );
}

function Today() {
  const { data: status, error } = useRiskStatus();
  if (!status || error) return null;
  const floor = nearestFloor(status);
  return (
    <Group gap="lg" align="flex-start" wrap="nowrap">
      <Stat label="Today" size="sm">
        <Amount value={status.day_pnl} currency={status.currency} signed />
      </Stat>
      <Box miw={110}>
        <Stat label="Loss headroom" size="sm">
          {!floor ? 'No limit' : <Amount value={floor.room} currency={status.currency} />}
        </Stat>
        <HeadroomGauge status={status} />
      </Box>
    </Group>
  );
}

/** Counts what waits for the trader: cards, and a question in the open conversation. */
function DockButton() {
  const dockOpen = useDockOpen();
  const questions = useConversation().conversation?.entries.filter(({ tool }) => tool?.status === 'asking') ?? [];
  const waiting = (useCards().data?.cards.length ?? 0) + questions.length;
  return (
    <Tooltip label="Ctrl+K">
      <Button
        variant={dockOpen ? 'light' : 'default'}
        aria-expanded={dockOpen}
        rightSection={
          waiting > 0 && (
            <Badge variant="filled" radius="xl" px={6}>
              {waiting}
            </Badge>
          )
        }
        onClick={toggleCopilot}
      >
        <Group gap="xs" wrap="nowrap">
          <IconLayoutSidebarRight size={15} />
          <span className="if-wide">Copilot</span>
        </Group>
      </Button>
    </Tooltip>
  );
}

export function TopBar() {
  const account = useAccount();
  const accounts = useBoundAccounts();
  return (
    <Group h="100%" px="md" gap="md" wrap="nowrap" style={{ whiteSpace: 'nowrap' }}>
      <Group gap="xs" wrap="nowrap" flex={1} miw={0}>
        <ChoiceField
          size="xs"
          flex="0 1 190px"
          miw={140}
          styles={{ input: { textOverflow: 'ellipsis' } }}
          aria-label="Account"
          options={namesById(accounts)}
          value={account?.id ?? null}
          onChange={showAccount}
        />
        {account && account.money !== 'practice' && <MoneyBadge money={account.money} />}
        {account && (account.feed === 'replay' ? <ReplayClock /> : <FeedBadge feed={account.feed} />)}
        <Health />
      </Group>
      <Today />
      <Group gap="xs" wrap="nowrap">
        <ConsentNotice />
        <JobTray />
        <HaltButton />
        <DockButton />
      </Group>
    </Group>
  );
}
