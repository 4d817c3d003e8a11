import { Badge, Button, Group, Image, NavLink, ScrollArea, Text, UnstyledButton } from '@mantine/core';
import { useLocalStorage } from '@mantine/hooks';
import { spotlight } from '@mantine/spotlight';
import { IconChevronDown, IconSearch } from '@tabler/icons-react';
import { Link, useLocation } from 'wouter';
import { useOperation } from '../api/client';
import { SCREEN_GROUPS, type ScreenEntry } from '../components/screen-entry';
import logo from '../theme/icon.svg';
import { SCREENS } from './screens';
import classes from './sidebar.module.css';
import { ThemeSwitch } from './theme-switch';

const reveal = (link: HTMLElement | null) => void link?.scrollIntoView({ block: 'nearest' });

function UnreadBadge() {
  const unread = useOperation('list_messages', { limit: 1 }).data?.unread ?? 0;
  if (unread === 0) return null;
  return (
    <Badge variant="filled" radius="xl" aria-label={`${unread} unread`}>
      {unread > 99 ? '99+' : unread}
    </Badge>
  );
}

/** A folded group still shows the screen that is open. */
function ScreenGroup({ group }: { group: ScreenEntry['group'] }) {
  const [location] = useLocation();
  const [folded, setFolded] = useLocalStorage({
    key: `sidebar-folded-${group}`,
    defaultValue: false,
    getInitialValueInEffect: false,
  });
  const isHere = (path: string) => location === path || location.startsWith(`${path}/`);
  const screens = SCREENS.filter((screen) => screen.group === group);
  if (screens.length === 0) return null;
  return (
    <>
      {group && (
        <UnstyledButton className={classes.heading} aria-expanded={!folded} onClick={() => setFolded(!folded)}>
          {group}
          <IconChevronDown size={12} />
        </UnstyledButton>
      )}
      {screens
        .filter(({ path }) => !folded || isHere(path))
        .map(({ path, label, icon: Picture }) => (
          <NavLink
            key={path}
            component={Link}
            className={classes.link}
            href={path}
            ref={isHere(path) ? reveal : undefined}
            label={label}
            noWrap
            active={isHere(path)}
            aria-current={isHere(path) ? 'page' : undefined}
            leftSection={<Picture size={16} stroke={1.7} />}
            rightSection={path === '/messages' ? <UnreadBadge /> : undefined}
          />
        ))}
    </>
  );
}

export function Sidebar() {
  return (
    <>
      <Group gap={8} px="sm" h={52} flex="none" wrap="nowrap">
        <Image src={logo} w={22} h={22} alt="" />
        <Text fw={650} flex={1}>
          Countersign
        </Text>
        <ThemeSwitch />
      </Group>
      <ScrollArea flex={1} px={8} type="auto" scrollbars="y" scrollbarSize={6}>
        {SCREEN_GROUPS.map((group) => (
          <ScreenGroup key={group ?? 'daily'} group={group} />
        ))}
      </ScrollArea>
      <Group gap={4} px={8} py={6} wrap="nowrap">
        <Button
          variant="default"
          c="dimmed"
          fw={400}
          flex={1}
          px={8}
          leftSection={<IconSearch size={14} />}
          onClick={spotlight.open}
        >
          Go to… Ctrl+P
        </Button>
      </Group>
    </>
  );
}
