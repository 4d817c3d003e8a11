import { MantineProvider } from '@mantine/core';
import { useColorScheme } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { useChoice } from '../state/choices';
import { cssVariables, theme } from './theme';

const THEMES = { dark: 'Dark', light: 'Light', auto: 'As the system' };

export const useTheme = () => useChoice('theme', THEMES);

export function ThemeProvider({ children }: { children: ReactNode }) {
  const { value } = useTheme();
  const system = useColorScheme(undefined, { getInitialValueInEffect: false });
  return (
    <MantineProvider
      theme={theme}
      cssVariablesResolver={cssVariables}
      forceColorScheme={value === 'auto' ? system : value}
    >
      {children}
    </MantineProvider>
  );
}
