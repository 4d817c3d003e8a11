import { Alert, Button, Group, Modal, Stack, Text } from '@mantine/core';
import { IconDatabase } from '@tabler/icons-react';
import { useState } from 'react';
import type { Backup } from '../../shared/catalogue/system';
import { useAction, useOperation } from '../api/client';
import { ArmedButton } from '../components/armed-button';
import { Tag } from '../components/badges';
import { formatTime } from '../components/figures';
import { Panel } from '../components/layout';
import { Empty, Loaded } from '../components/states';

const KINDS: Record<string, string> = { daily: 'Daily', manual: 'By hand', replaced: 'Before a restore' };

const megabytes = (bytes: number) => `${(bytes / 1024 ** 2).toLocaleString('en-US', { maximumFractionDigits: 1 })} MB`;

function RestoreDialog({ backup, onClose }: { backup: Backup | null; onClose(): void }) {
  const restore = useAction('restore_backup');
  return (
    <Modal opened={backup !== null} onClose={onClose} title="Restore this backup?">
      {backup && (
        <Stack gap="sm">
          <Text size="sm">
            The app goes back to how it was on {formatTime(backup.made_at)}, and today’s data is kept as another backup.
            Positions at your broker are not touched. Trading starts halted, and mandates, protections and client grants
            must be given again.
          </Text>
          <ArmedButton
            color="red.9"
            size="sm"
            onClick={() => restore.mutate({ name: backup.name }, { onSuccess: onClose })}
          >
            Halt and restore
          </ArmedButton>
        </Stack>
      )}
    </Modal>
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
            {pending_restore && <Alert color="yellow">Restart Countersign to finish restoring the backup.</Alert>}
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
                  <Text size="sm" c="dimmed" flex={1} ta="right">
                    {megabytes(backup.bytes)}
                  </Text>
                  <Button variant="subtle" size="compact-xs" onClick={() => setChosen(backup)}>
                    Restore
                  </Button>
                </Group>
              ))}
            </div>
            <Text size="xs" c="dimmed">
              In {folder}, with {megabytes(free_bytes)} free. Copy them to another disk now and then.
            </Text>
          </Stack>
        )}
      </Loaded>
      <RestoreDialog backup={chosen} onClose={() => setChosen(null)} />
    </Panel>
  );
}
