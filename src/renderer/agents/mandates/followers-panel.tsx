import { Button, CloseButton, Group, Modal, Stack, Text } from '@mantine/core';
import { IconPencil } from '@tabler/icons-react';
import { useState } from 'react';
import type { Follower } from '#shared/catalogue/mandates';
import type { SessionView } from '#shared/catalogue/sessions';
import { useAction, useOperation } from '../../kit/api/client';
import { MoneyBadge, Tag } from '../../kit/components/badges';
import { IconButton } from '../../kit/components/icon-button';
import { Hint, Panel, Strong } from '../../kit/components/layout';
import { useBoundAccounts } from '../../kit/state/desk';
import { FollowerForm } from './follower-form';

const describe = ({ sizing, multiplier, symbols }: Follower): string =>
  [
    sizing === 'multiplier' ? `${multiplier} × the volume` : 'Equal risk',
    ...Object.entries(symbols).map(([ours, theirs]) => `${ours} as ${theirs}`),
  ].join(' · ');

/** Copy trading for a live session. Shows nothing until there is a second account. */
export function FollowersPanel({ session }: { session: SessionView }) {
  const session_id = session.id;
  const followers = useOperation('get_followers', { session_id }).data?.followers;
  const accounts = useBoundAccounts().filter(({ id }) => id !== session.account_id);
  const save = useAction('set_followers');
  const [dialog, setDialog] = useState<{ edited?: Follower } | null>(null);
  if (session.mode !== 'live' || session.archived || !followers || accounts.length === 0) return null;
  const free = accounts.filter(({ id }) => !followers.some(({ account_id }) => account_id === id));
  const edited = dialog?.edited;
  const [first, ...others] = edited ? accounts.filter(({ id }) => id === edited.account_id) : free;
  const close = () => setDialog(null);

  return (
    <Panel
      title="Followers"
      actions={
        <Button variant="default" disabled={free.length === 0} onClick={() => setDialog({})}>
          Add a follower
        </Button>
      }
    >
      <Stack gap="xs">
        {followers.map((follower) => {
          const account = accounts.find(({ id }) => id === follower.account_id);
          return (
            <Group key={follower.account_id} gap={4} wrap="nowrap">
              <Stack gap={0} flex={1} miw={0}>
                <Group gap="2px 6px">
                  <Strong truncate>{account?.name}</Strong>
                  {account && <MoneyBadge money={account.money} />}
                  {account?.online === false && <Tag color="red">Offline</Tag>}
                </Group>
                <Text size="xs">{describe(follower)}</Text>
              </Stack>
              <IconButton
                size="sm"
                label={`Edit ${account?.name}`}
                onClick={() => setDialog({ edited: follower })}
                icon={IconPencil}
              />
              <CloseButton
                size="sm"
                aria-label={`Remove ${account?.name}`}
                onClick={() => save.mutate({ session_id, followers: followers.filter((other) => other !== follower) })}
              />
            </Group>
          );
        })}
        <Hint>
          A follower copies this session’s entries, changes and closes, within its own limits. One card lists every
          account{session.kind !== 'external' && ', and a mandate does not cover a copied entry'}.
        </Hint>
      </Stack>
      <Modal opened={dialog !== null} onClose={close} title={edited ? 'Edit the follower' : 'Add a follower'}>
        {dialog && first && (
          <FollowerForm
            session={session}
            accounts={[first, ...others]}
            followers={followers}
            edited={edited}
            onSaved={close}
          />
        )}
      </Modal>
    </Panel>
  );
}
