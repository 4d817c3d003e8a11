import {
  ActionIcon,
  Badge,
  Group,
  Image,
  NavLink,
  ScrollArea,
  Text,
  Tooltip,
  useComputedColorScheme,
  useMantineColorScheme,
} from '@mantine/core';
import { IconMoon, IconSun } from '@tabler/icons-react';
import { Fragment } from 'react';
import { Link, useLocation } from 'wouter';
import { useOperation } from '../api/client';
import logo from '../theme/icon.svg';
import { SCREENS } from './screens';

function ThemeSwitch() {
  const { setColorScheme } = useMantineColorScheme();
  const next = useComputedColorScheme('dark') === 'dark' ? 'light' : 'dark';
  return (
    <Tooltip label={`Use the ${next} theme`}>
      <ActionIcon
        variant="subtle"
        color="gray"
        aria-label={`Use the ${next} theme`}
        onClick={() => setColorScheme(next)}
      >
        {next === 'light' ? <IconSun size={16} /> : <IconMoon size={16} />}
      </ActionIcon>
    </Tooltip>
  );
}

export function Sidebar() {
  const [location] = useLocation();
  const unread = useOperation('list_messages', { limit: 1 }).data?.unread ?? 0;
  const isHere = (path: string) => location === path || location.startsWith(`${path}/`);
  return (
    <>
      <Group gap={8} px="sm" h={52} wrap="nowrap">
        <Image src={logo} w={22} h={22} alt="" />
        <Text fw={650} flex={1}>
          Countersign
        </Text>
        <ThemeSwitch />
      </Group>
      <ScrollArea flex={1} px={8} pb={8}>
        {SCREENS.map(({ path, label, icon: Picture, group }, index) => (
          <Fragment key={path}>
            {group !== SCREENS[index - 1]?.group && (
              <Text size="xs" c="dimmed" px="sm" pt="sm" pb={2}>
                {group}
              </Text>
            )}
            <NavLink
              component={Link}
              href={path}
              label={label}
              active={isHere(path)}
              aria-current={isHere(path) ? 'page' : undefined}
              leftSection={<Picture size={17} stroke={1.7} />}
              rightSection={
                path === '/messages' &&
                unread > 0 && (
                  <Badge variant="filled" radius="xl" aria-label={`${unread} unread`}>
                    {unread > 99 ? '99+' : unread}
                  </Badge>
                )
              }
              py={4}
              bdrs="md"
            />
          </Fragment>
        ))}
      </ScrollArea>
    </>
  );
}
