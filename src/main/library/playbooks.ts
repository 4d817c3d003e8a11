import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { HandlersFor } from '#shared/catalogue';
import { BIAS_LABELS, playbookContent, type playbookOperations } from '#shared/catalogue/playbooks';
import { pageOfList } from '../platform/db/paging';
import type { Library } from './library';
import { deletedView, pick } from './views';

export type Playbooks = ReturnType<typeof createPlaybooks>;

export function createPlaybooks({ library, installDir }: { library: Library; installDir: string }) {
  const playbooks = library.collection('playbook', playbookContent, {
    prefix: 'pbk',
    listedBy: 'list_playbooks',
    summary: ({ bias, primary_timeframe, entry_timeframe }) =>
      `${BIAS_LABELS[bias]} · ${primary_timeframe} / ${entry_timeframe}`,
  });
  const starters = join(installDir, 'resources', 'playbooks');
  for (const file of readdirSync(starters)) {
    playbooks.seed(basename(file, '.json'), JSON.parse(readFileSync(join(starters, file), 'utf8')));
  }
  return playbooks;
}

const ROW = [
  'id',
  'name',
  'description',
  'bias',
  'primary_timeframe',
  'entry_timeframe',
  'preferred_symbols',
  'revision',
] as const;

export const playbookHandlers = (playbooks: Playbooks): HandlersFor<typeof playbookOperations> => ({
  list_playbooks: (input) => pageOfList('playbooks', playbooks.list().map(pick(ROW)), input),
  get_playbook: ({ playbook_id, revision }) => ({
    playbook: revision ? playbooks.at(playbook_id, revision) : playbooks.get(playbook_id),
  }),
  create_playbook: (content, { actor }) => ({ playbook: playbooks.create(actor, content) }),
  update_playbook: ({ playbook_id, base_revision, ...patch }, { actor }) => ({
    playbook: playbooks.update(actor, playbook_id, patch, base_revision),
  }),
  delete_playbook: ({ playbook_id }, { actor }) => ({ playbook: deletedView(playbooks.trash(actor, playbook_id)) }),
});
