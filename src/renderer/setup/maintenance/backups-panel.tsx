import { Alert, Button, Group, Stack, Text } from '@mantine/core';
import { IconDatabase } from '@tabler/icons-react';
import { useState } from 'react';
import type { Backup } from '#shared/catalogue/system';
import { call, useAction, useOperation } from '../../kit/api/client';
import { Tag } from '../../kit/components/badges';
import { ConfirmDialog } from '../../kit/components/confirm-dialog';
import { Hint, Muted, Panel } from '../../kit/components/layout';
import { Empty, Loaded } from '../../kit/components/states';
import { formatBytes } from '../../kit/format/figures';
import { formatTime } from '../../kit/format/times';

const KINDS: Record<string, string> = { daily: 'Daily', manual: 'By hand', replaced: 'Before a restore' };

function RestoreDialog({ backup, onClose }: { backup: Backup; onClose(): void }) {
  return (
    <ConfirmDialog
      opened
      title="Restore this backup?"
      confirm="Halt and restore"
      run={() => call('restore_backup', { name: backup.name })}
      onClose={onClose}
    >
      The app goes back to how it was on {formatTime(backup.made_at)}, and today’s data is kept as another backup.
      Positions at your broker are not touched. Trading starts halted, and mandates, protections and client grants must
      be given again. Email and Telegram stay as they are now.
    </ConfirmDialog>
  );
}

function PendingRestore({ backup }: { backup: Backup | undefined }) {
  const cancel = useAction('cancel_restore');
  return (
    <Alert color="yellow">
      <Group wrap="nowrap">
        <Text size="sm" flex={1}>
          Restart Countersign to finish restoring the backup{backup && ` of ${formatTime(backup.made_at)}`}. If you
          cancel, trading stays halted until you lift the halt.
        </Text>
        <Button variant="default" loading={cancel.isPending} onClick={() => cancel.mutate({})}>
          Cancel the restore
        </Button>
      </Group>
    </Alert>
  );
}

export function BackupsPanel() {
  const query = useOperation('list_backups', {});
  const backUp = useAction('back_up_now');
  const [chosen, setChosen] = useState<Backup | null>(null);
  return (
    <Panel
      title="Backups"
      actions={
        <Button variant="default" loading={backUp.isPending} onClick={() => backUp.mutate({})}>
          Back up now
        </Button>
      }
    >
      <Loaded query={query}>
        {({ backups, folder, free_bytes, pending_restore }) => (
          <Stack gap="xs">
            {pending_restore && <PendingRestore backup={backups.find(({ name }) => name === pending_restore)} />}
            {backups.length === 0 && (
              <Empty icon={IconDatabase} title="No backup yet">
                The first is made a minute after the app starts, and then one a day.
              </Empty>
            )}
            <div className="rows">
              {backups.map((backup) => (
                <Group key={backup.name} py={6} gap="sm">
                  <Text size="sm">{formatTime(backup.made_at)}</Text>
                  <Tag color="gray">{KINDS[backup.kind] ?? 'Before an update'}</Tag>
                  <Muted flex={1} ta="right">
                    {formatBytes(backup.bytes)}
                  </Muted>
                  <Button variant="subtle" size="compact-xs" onClick={() => setChosen(backup)}>
                    Restore
                  </Button>
                </Group>
              ))}
            </div>
            <Hint>
              In {folder}, with {formatBytes(free_bytes)} free. Copy them to another disk now and then.
            </Hint>
          </Stack>
        )}
      </Loaded>
      {chosen && <RestoreDialog backup={chosen} onClose={() => setChosen(null)} />}
    </Panel>
  );
}
