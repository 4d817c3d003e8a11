import { ActionIcon, Tooltip, useComputedColorScheme, useMantineColorScheme } from '@mantine/core';
import { IconMoon, IconSun } from '@tabler/icons-react';

export function useOtherTheme() {
  const { setColorScheme } = useMantineColorScheme();
  const other = useComputedColorScheme('dark') === 'dark' ? 'light' : 'dark';
  return {
    label: `Use the ${other} theme`,
    icon: other === 'light' ? IconSun : IconMoon,
    run: () => setColorScheme(other),
  };
}

export function ThemeSwitch() {
  const { label, icon: Picture, run } = useOtherTheme();
  return (
    <Tooltip label={label}>
      <ActionIcon variant="subtle" color="gray" aria-label={label} onClick={run}>
        <Picture size={16} />
      </ActionIcon>
    </Tooltip>
  );
}
