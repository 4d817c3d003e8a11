import { Box, Button, Flex, Group, Modal, NavLink, Text } from '@mantine/core';
import { IconTelescope } from '@tabler/icons-react';
import { useState } from 'react';
import { useLocation, useRoute } from 'wouter';
import type { ResearchWorkspace } from '../../shared/catalogue/research';
import { useAction, useOperation, usePages } from '../api/client';
import { formatTime } from '../components/figures';
import { Screen } from '../components/layout';
import { Empty, Loaded, ShowMore } from '../components/states';
import { useAccount } from '../state/desk';
import { NewRun } from './new-run';
import { RunDetail } from './run-detail';

function RemoveWorkspace({ workspace, onDone }: { workspace: ResearchWorkspace; onDone(removed: boolean): void }) {
  const remove = useAction('delete_research_workspace');
  return (
    <Modal opened onClose={() => onDone(false)} title={`Remove ${workspace.symbol}’s research?`}>
      <Text size="sm">Its runs leave the app. Their folders stay on disk.</Text>
      <Group justify="flex-end" mt="md">
        <Button
          color="red.9"
          loading={remove.isPending}
          onClick={() => remove.mutate({ workspace_id: workspace.id }, { onSuccess: () => onDone(true) })}
        >
          Remove
        </Button>
      </Group>
    </Modal>
  );
}

export function ResearchScreen() {
  const account = useAccount();
  const [, navigate] = useLocation();
  const [, params] = useRoute('/:runId');
  const [chosenId, setChosenId] = useState<string>();
  const [dialog, setDialog] = useState<'new' | 'remove'>();
  const query = useOperation('list_research_workspaces', account ? { account_id: account.id, limit: 200 } : null);
  const linked = useOperation('get_research_run', params ? { run_id: params.runId } : null).data?.run;
  const workspaces = query.data?.workspaces ?? [];
  const workspace = workspaces.find(({ id }) => id === (linked?.workspace_id ?? chosenId)) ?? workspaces[0];
  const pages = usePages('list_research_runs', { workspace_id: workspace?.id });
  const runs = pages.data?.pages.flatMap((page) => page.runs) ?? [];
  const runId = params?.runId ?? runs[0]?.id;
  const newButton = <Button onClick={() => setDialog('new')}>New study</Button>;

  function choose(workspaceId?: string): void {
    setChosenId(workspaceId);
    navigate('/');
  }

  return (
    <Screen title="Research" actions={newButton}>
      <Loaded query={query}>
        {() =>
          workspace ? (
            <Flex gap="md" align="flex-start">
              <Box component="section" aria-label="Workspaces" className="panel" w={200} flex="none" p={4}>
                {workspaces.map(({ id, symbol, runs: count }) => (
                  <Box key={id}>
                    <NavLink
                      component="button"
                      label={symbol}
                      fw={600}
                      aria-expanded={id === workspace.id}
                      rightSection={
                        <Text size="xs" c="dimmed">
                          {count}
                        </Text>
                      }
                      onClick={() => choose(id)}
                    />
                    {id === workspace.id && (
                      <Box pl="xs" pb={4}>
                        {runs.map((run) => (
                          <NavLink
                            key={run.id}
                            component="button"
                            py={2}
                            active={run.id === runId}
                            label={`${formatTime(run.started_at)}${run.state === 'done' ? '' : `, ${run.state}`}`}
                            onClick={() => navigate(`/${run.id}`)}
                          />
                        ))}
                        <ShowMore query={pages} />
                        <Button
                          variant="subtle"
                          color="gray"
                          size="compact-xs"
                          m={4}
                          onClick={() => setDialog('remove')}
                        >
                          Remove this workspace
                        </Button>
                      </Box>
                    )}
                  </Box>
                ))}
              </Box>
              <Box flex={1} miw={0}>
                {runId ? (
                  <RunDetail runId={runId} />
                ) : (
                  <Loaded query={pages}>
                    {() => (
                      <Empty icon={IconTelescope} title={`No study of ${workspace.symbol} yet`} action={newButton}>
                        Its reports will be kept here.
                      </Empty>
                    )}
                  </Loaded>
                )}
              </Box>
            </Flex>
          ) : (
            <Empty icon={IconTelescope} title="No research yet" action={newButton}>
              A model studies a symbol on D1, H4, H1 and M15 and writes a report, from which the Copilot can draft a
              playbook.
            </Empty>
          )
        }
      </Loaded>
      <Modal opened={dialog === 'new'} onClose={() => setDialog(undefined)} title="New study" size="lg">
        {account && (
          <NewRun
            accountId={account.id}
            symbol={workspace?.symbol ?? null}
            onStarted={(started) => {
              setDialog(undefined);
              navigate(`/${started}`);
            }}
          />
        )}
      </Modal>
      {dialog === 'remove' && workspace && (
        <RemoveWorkspace
          workspace={workspace}
          onDone={(removed) => {
            setDialog(undefined);
            if (removed) choose();
          }}
        />
      )}
    </Screen>
  );
}
