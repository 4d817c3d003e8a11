import '@fontsource-variable/inter/wght.css';
import '@mantine/core/styles.css';
import '@mantine/notifications/styles.css';
import './kit/theme/global.css';
import { Notifications } from '@mantine/notifications';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { Router } from 'wouter';
import { useHashLocation } from 'wouter/use-hash-location';
import { Frame } from './frame/frame';
import { queryClient } from './kit/api/client';
import { followEvents } from './kit/api/events';
import { loadChoices } from './kit/state/choices';
import { ThemeProvider } from './kit/theme/theme-provider';

followEvents();
await loadChoices();

createRoot(document.getElementById('root') as HTMLElement).render(
  <QueryClientProvider client={queryClient}>
    <ThemeProvider>
      <Notifications position="bottom-center" limit={3} />
      <Router hook={useHashLocation}>
        <Frame />
      </Router>
    </ThemeProvider>
  </QueryClientProvider>,
);
