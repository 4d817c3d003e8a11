import { Box, Button, Flex, Modal, NavLink } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconTelescope } from '@tabler/icons-react';
import { useState } from 'react';
import { useLocation, useRoute } from 'wouter';
import { useOperation, usePages } from '../../kit/api/client';
import { Screen } from '../../kit/components/layout';
import { Empty, Loaded, ShowMore } from '../../kit/components/states';
import { formatTime } from '../../kit/format/times';
import { useAccount } from '../../kit/state/desk';
import { NewRun } from './new-run';
import { RunDetail } from './run-detail';
import { WorkspaceList } from './workspace-list';

export function ResearchScreen() {
  const account = useAccount();
  const [, navigate] = useLocation();
  const [, params] = useRoute('/:runId');
  const [chosenId, setChosenId] = useState<string>();
  const [starting, dialog] = useDisclosure();
  const query = useOperation('list_research_workspaces', account ? { account_id: account.id, limit: 200 } : null);
  const linked = useOperation('get_research_run', params ? { run_id: params.runId } : null).data?.run;
  const workspaces = query.data?.workspaces ?? [];
  const workspace = workspaces.find(({ id }) => id === (linked?.workspace_id ?? chosenId)) ?? workspaces[0];
  const pages = usePages('list_research_runs', { workspace_id: workspace?.id });
  const runs = pages.data?.pages.flatMap((page) => page.runs) ?? [];
  const runId = params?.runId ?? runs[0]?.id;
  const newButton = <Button onClick={dialog.open}>New study</Button>;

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
              <WorkspaceList workspaces={workspaces} openId={workspace.id} onChoose={choose}>
                {runs.map((run) => (
                  <NavLink
                    key={run.id}
                    component="button"
                    py={2}
                    bdrs="sm"
                    noWrap
                    active={run.id === runId}
                    label={`${formatTime(run.as_of)}${run.state === 'done' ? '' : `, ${run.state}`}`}
                    description={run.question}
                    styles={{ description: { color: run.id === runId ? 'inherit' : undefined, opacity: 1 } }}
                    onClick={() => navigate(`/${run.id}`)}
                  />
                ))}
                <ShowMore query={pages} />
              </WorkspaceList>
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
            <div className="panel">
              <Empty icon={IconTelescope} title="No research yet" action={newButton}>
                A model studies a symbol on D1, H4, H1 and M15 and writes a report, from which the Copilot can draft a
                playbook.
              </Empty>
            </div>
          )
        }
      </Loaded>
      <Modal opened={starting} onClose={dialog.close} title="New study" size={520}>
        {account && (
          <NewRun
            accountId={account.id}
            symbol={workspace?.symbol ?? null}
            onStarted={(started) => {
              dialog.close();
              navigate(`/${started}`);
            }}
          />
        )}
      </Modal>
    </Screen>
  );
}
