import { Box, Center, Flex } from '@mantine/core';
import { useDocumentTitle, useHotkeys } from '@mantine/hooks';
import { IconLock } from '@tabler/icons-react';
import { AppError } from '../../shared/errors';
import { useCards } from '../approvals/use-approvals';
import { Empty } from '../components/states';
import { Dock } from '../dock/dock';
import { setDockOpen, useDesk } from '../state/desk';
import { TicketDialogs } from '../ticket/ticket-dialogs';
import { OpenScreen } from './open-screen';
import { Palette } from './palette';
import { Sidebar } from './sidebar';
import { TopBar, useOutage } from './top-bar';

const LINE = '1px solid var(--cs-line)';

export function Frame() {
  const dockOpen = useDesk((desk) => desk.dockOpen);
  const outage = useOutage();
  const { data, error } = useCards();
  useHotkeys([['mod+K', () => setDockOpen(!dockOpen)]], []);
  useDocumentTitle(data?.cards.length ? `(${data.cards.length}) Countersign` : 'Countersign');

  if (error instanceof AppError && error.code === 'unauthorized') {
    return (
      <Center component="main" h="100vh">
        <Empty icon={IconLock} title="This page needs its token">
          Open the whole address that the app printed when it started, or run the countersign command again.
        </Empty>
      </Center>
    );
  }

  return (
    <Flex h="100vh">
      <Flex component="nav" aria-label="Screens" direction="column" w={188} flex="none" style={{ borderRight: LINE }}>
        <Sidebar />
      </Flex>
      <Flex direction="column" flex={1} miw={0}>
        <Box
          component="header"
          h={52}
          flex="none"
          bg={outage ? 'var(--mantine-color-red-light)' : undefined}
          style={{ borderBottom: LINE }}
        >
          <TopBar />
        </Box>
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
          <Flex
            component="aside"
            aria-label="Copilot"
            direction="column"
            w={392}
            flex="none"
            display={dockOpen ? 'flex' : 'none'}
            style={{ borderLeft: LINE }}
          >
            <Dock />
          </Flex>
        </Flex>
      </Flex>
      <TicketDialogs />
      <Palette />
    </Flex>
  );
}
