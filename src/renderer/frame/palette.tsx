import '@mantine/spotlight/styles.css';
import { Spotlight, type SpotlightActionData } from '@mantine/spotlight';
import {
  type Icon,
  IconHandStop,
  IconLayoutSidebarRight,
  IconPlus,
  IconSearch,
  IconSignature,
  IconWallet,
} from '@tabler/icons-react';
import { useLocation } from 'wouter';
import { openOrderTicket } from '../desk/ticket/tickets';
import { useAction } from '../kit/api/client';
import { setDockOpen, showAccount, useAccount, useBoundAccounts } from '../kit/state/desk';
import { SCREENS } from './screens';
import { useOtherTheme } from './theme-switch';

interface Command {
  label: string;
  icon: Icon;
  run(): void;
}

const actionsOf = (commands: Command[]): SpotlightActionData[] =>
  commands.map(({ label, icon: Picture, run }) => ({
    id: label,
    label,
    leftSection: <Picture size={16} stroke={1.7} />,
    onClick: run,
  }));

/** Nothing here approves or sends an order, since it acts on one keystroke. */
export function Palette() {
  const [, navigate] = useLocation();
  const account = useAccount();
  const others = useBoundAccounts().filter(({ id }) => id !== account?.id);
  const halt = useAction('halt_trading');
  const propose = useAction('send_test_proposal');

  const screens = SCREENS.flatMap(({ label, icon, pages }) =>
    pages.map((page) => ({
      label: pages.length > 1 ? `${label}: ${page.label}` : label,
      icon,
      run: () => navigate(page.path),
    })),
  );
  const commands: Command[] = [
    { label: 'New order', icon: IconPlus, run: () => account && openOrderTicket({ account_id: account.id }) },
    { label: 'Halt trading', icon: IconHandStop, run: () => halt.mutate({ reason: 'Halted from the palette.' }) },
    { label: 'Open the Copilot dock', icon: IconLayoutSidebarRight, run: () => setDockOpen(true) },
    { label: 'Send a test proposal', icon: IconSignature, run: () => propose.mutate({}) },
    useOtherTheme(),
    ...others.map(({ id, name }) => ({
      label: `Switch to ${name}`,
      icon: IconWallet,
      run: () => showAccount(id),
    })),
  ];

  return (
    <Spotlight
      shortcut="mod+P"
      tagsToIgnore={[]}
      triggerOnContentEditable
      overlayProps={{ blur: 0 }}
      scrollable
      maxHeight={420}
      scrollAreaProps={{ viewportProps: { tabIndex: 0 } }}
      attributes={{ content: { 'aria-label': 'Command palette' } }}
      nothingFound="No screen or command has that name."
      searchProps={{
        leftSection: <IconSearch size={18} />,
        placeholder: 'Go to a screen, or run a command',
        'aria-label': 'Screen or command',
      }}
      actions={[
        { group: 'Screens', actions: actionsOf(screens) },
        { group: 'Commands', actions: actionsOf(commands) },
      ]}
    />
  );
}
