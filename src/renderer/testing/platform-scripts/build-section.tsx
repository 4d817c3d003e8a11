import { Button, Group, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import type { LibraryItem } from '#shared/catalogue/library';
import { useAction, useOperation } from '../../kit/api/client';
import { Problem } from '../../kit/components/states';
import { DiagnosticList } from './diagnostic-list';
import { InstallDialog } from './install-dialog';
import { TestDialog } from './test-dialog';

export function BuildSection({ item, dirty }: { item: LibraryItem; dirty: boolean }) {
  const draft_id = item.id;
  const { data } = useOperation('get_draft', { draft_id });
  const compile = useAction('compile_draft', { inline: true });
  const [testing, setTesting] = useState(false);
  /** Fixed when the dialog opens, so that an agent's edit meanwhile is refused and not installed. */
  const [installing, setInstalling] = useState<number | null>(null);
  const build = data?.build?.revision === item.revision ? data.build : null;
  const verdict = build
    ? build.ok
      ? 'This revision compiles.'
      : 'This revision does not compile.'
    : 'Compile it before you test or install it.';

  return (
    <Stack gap={6} role="group" aria-label="Build">
      <Group gap="xs">
        <Text size="sm" flex={1} role="status" c={build?.ok && !dirty ? 'var(--cs-up)' : 'dimmed'}>
          {dirty ? 'Save before you compile.' : verdict}
        </Text>
        <Button
          variant="default"
          disabled={dirty}
          loading={compile.isPending}
          onClick={() => compile.mutate({ draft_id })}
        >
          Compile
        </Button>
        {data?.draft.kind === 'expert' && (
          <Button variant="default" disabled={dirty || !build?.ok} onClick={() => setTesting(true)}>
            Test…
          </Button>
        )}
        <Button variant="default" disabled={dirty || !build?.ok} onClick={() => setInstalling(item.revision)}>
          Install…
        </Button>
      </Group>
      <Problem>{compile.error}</Problem>
      <DiagnosticList diagnostics={build?.diagnostics ?? data?.scan ?? []} />
      {testing && <TestDialog draftId={draft_id} onClose={() => setTesting(false)} />}
      {installing !== null && (
        <InstallDialog
          draftId={draft_id}
          revision={installing}
          warnings={data?.scan ?? []}
          onClose={() => setInstalling(null)}
        />
      )}
    </Stack>
  );
}
