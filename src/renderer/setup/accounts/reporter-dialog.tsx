import { Button, Group, Modal, Stack } from '@mantine/core';
import type { AccountView } from '#shared/catalogue/accounts';
import { counted } from '#shared/format';
import { useAction, useOperation } from '../../kit/api/client';
import { CheckList } from '../../kit/components/check-list';
import { Hint, Muted, Strong } from '../../kit/components/layout';
import { Loaded, Problem } from '../../kit/components/states';

function Experts({ account_id }: { account_id: string }) {
  const query = useOperation('list_account_strategies', { account_id }, { refresh: 'never' });
  return (
    <div>
      <Strong>Expert Advisors on its charts</Strong>
      <Loaded query={query}>
        {({ experts }) =>
          experts.map(({ name, symbol, timeframe }, index) => (
            <Muted key={index}>
              {name}, on {symbol} {timeframe}
            </Muted>
          ))
        }
      </Loaded>
    </div>
  );
}

export function ReporterDialog({ account, onClose }: { account: AccountView; onClose(): void }) {
  const account_id = account.id;
  const query = useOperation('get_reporter', { account_id }, { refresh: 'ticks' });
  const install = useAction('install_terminal_program', { inline: true });
  const calendar = useAction('import_terminal_calendar', { inline: true });
  const running = query.data?.running === true;
  return (
    <Modal opened onClose={onClose} size="xl" title={`The reporter of ${account.name}`}>
      <Stack gap="sm">
        <Muted>
          This small Expert Advisor lets you and your agents read the terminal’s calendar, the Expert Advisors on its
          charts, and the values of every indicator that you have installed there. It never trades.
        </Muted>
        <Loaded query={query}>{({ checks }) => <CheckList checks={checks} />}</Loaded>
        {running && <Experts account_id={account_id} />}
        <Problem>{install.error?.message ?? calendar.error?.message}</Problem>
        <Group gap="xs">
          <Button
            variant="default"
            loading={install.isPending}
            onClick={() => install.mutate({ account_id, program: 'reporter' })}
          >
            Install
          </Button>
          <Button
            variant="default"
            disabled={!running}
            loading={calendar.isPending}
            onClick={() => calendar.mutate({ account_id })}
          >
            Import its calendar
          </Button>
          {calendar.data && (
            <Muted role="status">
              Imported {counted(calendar.data.events, 'event')}, with {counted(calendar.data.weeks, 'whole week')}.
            </Muted>
          )}
        </Group>
        <Hint>The reporter has never been run in a real terminal.</Hint>
      </Stack>
    </Modal>
  );
}
