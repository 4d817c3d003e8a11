import { Box, Button, NavLink } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import type { ResearchWorkspace } from '#shared/catalogue/research';
import { call } from '../../kit/api/client';
import { ConfirmDialog } from '../../kit/components/confirm-dialog';
import { Hint } from '../../kit/components/layout';

function RemoveButton({ workspace, onRemoved }: { workspace: ResearchWorkspace; onRemoved(): void }) {
  const [asking, question] = useDisclosure();
  return (
    <>
      <Button variant="subtle" color="gray" c="dimmed" fw={400} size="compact-xs" m={4} onClick={question.open}>
        Remove these studies
      </Button>
      <ConfirmDialog
        opened={asking}
        title={`Remove the studies of ${workspace.symbol}?`}
        confirm="Remove"
        run={() => call('delete_research_workspace', { workspace_id: workspace.id }).then(onRemoved)}
        onClose={question.close}
      >
        They leave the app. Their folders stay on disk.
      </ConfirmDialog>
    </>
  );
}

interface Props {
  workspaces: ResearchWorkspace[];
  openId: string;
  onChoose(workspaceId?: string): void;
  /** The open workspace's runs. */
  children: ReactNode;
}

export function WorkspaceList({ workspaces, openId, onChoose, children }: Props) {
  return (
    <Box component="section" aria-label="Workspaces" className="panel" w={200} flex="none" p={4}>
      {workspaces.map((workspace) => (
        <Box key={workspace.id}>
          <NavLink
            component="button"
            label={workspace.symbol}
            fw={600}
            bdrs="sm"
            aria-expanded={workspace.id === openId}
            rightSection={<Hint>{workspace.runs}</Hint>}
            onClick={() => onChoose(workspace.id)}
          />
          {workspace.id === openId && (
            <Box pl="xs" pb={4}>
              {children}
              <RemoveButton workspace={workspace} onRemoved={() => onChoose()} />
            </Box>
          )}
        </Box>
      ))}
    </Box>
  );
}
