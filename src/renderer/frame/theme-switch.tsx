import { useComputedColorScheme } from '@mantine/core';
import { IconMoon, IconSun } from '@tabler/icons-react';
import { IconButton } from '../kit/components/icon-button';
import { useTheme } from '../kit/theme/theme-provider';

export function useOtherTheme() {
  const { onChange } = useTheme();
  const other = useComputedColorScheme('dark') === 'dark' ? 'light' : 'dark';
  return {
    label: `Use the ${other} theme`,
    icon: other === 'light' ? IconSun : IconMoon,
    run: () => onChange(other),
  };
}

export function ThemeSwitch() {
  const { label, icon, run } = useOtherTheme();
  return <IconButton label={label} icon={icon} onClick={run} />;
}
