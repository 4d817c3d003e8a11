import { Box, Center, Flex } from '@mantine/core';
import { useDocumentTitle, useHotkeys } from '@mantine/hooks';
import { IconLock } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { toggleCopilot } from '../agents/copilot/chat-state';
import { useCards } from '../desk/approvals/use-approvals';
import { TicketDialogs } from '../desk/ticket/ticket-dialogs';
import { Refusal } from '../kit/api/refusals';
import { Empty } from '../kit/components/states';
import { useDockOpen } from '../kit/state/desk';
import { Dock } from './dock';
import { OpenScreen } from './open-screen';
import { Palette } from './palette';
import { Sidebar } from './sidebar';
import { TopBar, useOutage } from './top-bar';

const LINE = '1px solid var(--cs-line)';

// What changes with a card or a price is kept out of `Frame`, whose render would take the sidebar and the screen with it.

function WithToken({ children }: { children: ReactNode }) {
  const { data, error } = useCards();
  useDocumentTitle(data?.cards.length ? `(${data.cards.length}) Countersign` : 'Countersign');
  if (!(error instanceof Refusal && error.code === 'unauthorized')) return children;
  return (
    <Center component="main" h="100vh">
      <Empty icon={IconLock} title="This page needs its token">
        Open the whole address that the app printed when it started, or run the countersign command again.
      </Empty>
    </Center>
  );
}

function Header() {
  return (
    <Box
      component="header"
      h={52}
      flex="none"
      bg={useOutage() ? 'var(--mantine-color-red-light)' : undefined}
      style={{ borderBottom: LINE }}
    >
      <TopBar />
    </Box>
  );
}

function DockPane() {
  const open = useDockOpen();
  useHotkeys([['mod+K', toggleCopilot]], []);
  return (
    <Flex
      component="aside"
      aria-label="Copilot"
      direction="column"
      w={392}
      flex="none"
      display={open ? 'flex' : 'none'}
      style={{ borderLeft: LINE }}
    >
      <Dock />
    </Flex>
  );
}

export function Frame() {
  return (
    <WithToken>
      <Flex h="100vh">
        <Flex component="nav" aria-label="Screens" direction="column" w={188} flex="none" style={{ borderRight: LINE }}>
          <Sidebar />
        </Flex>
        <Flex direction="column" flex={1} miw={0}>
          <Header />
          <Flex flex={1} mih={0}>
            <Box
              component="main"
              flex={1}
              miw={0}
              pos="relative"
              style={{ overflowY: 'auto', containerType: 'inline-size' }}
            >
              <OpenScreen />
            </Box>
            <DockPane />
          </Flex>
        </Flex>
        <TicketDialogs />
        <Palette />
      </Flex>
    </WithToken>
  );
}
