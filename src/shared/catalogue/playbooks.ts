import { z } from 'zod';
import { id, listed, name, paging, symbol, timeframe } from './fields';
import { editsOf, itemFields, prose } from './library-items';
import { family } from './operation';

const operation = family('Playbooks');

export const BIAS_LABELS = { both: 'Long and short', long: 'Long only', short: 'Short only' };

export const playbookContent = z.strictObject({
  name,
  description: prose(500).default(''),
  bias: z.enum(['both', 'long', 'short']).default('both').describe('The directions that it trades'),
  primary_timeframe: timeframe.default('H1'),
  entry_timeframe: timeframe.default('M15'),
  setup: prose().min(1).describe('What the market must look like'),
  entry: prose().default(''),
  risk: prose().default('').describe('Where the stop and the target go'),
  management: prose().default(''),
  invalidation: prose().default('').describe('When to stand aside'),
  preferred_symbols: z.array(symbol).max(30).default([]),
  preferred_hours: prose(200).default('').describe('Such as 08:00-11:00 Europe/London'),
});

const playbookSchema = playbookContent.extend(itemFields);
export type PlaybookContent = z.infer<typeof playbookContent>;
export type Playbook = z.infer<typeof playbookSchema>;

const row = playbookSchema.pick({
  id: true,
  name: true,
  description: true,
  bias: true,
  primary_timeframe: true,
  entry_timeframe: true,
  preferred_symbols: true,
  revision: true,
});

const playbookId = id.describe('From list_playbooks');
const edits = editsOf(operation, 'playbook', { id: playbookId, fields: playbookContent.shape, saved: playbookSchema });

export const playbookOperations = {
  list_playbooks: operation({
    description: 'Lists the playbooks: written trading methods for sessions to follow. get_playbook has the rules.',
    access: 'read',
    core: true,
    input: paging,
    output: { playbooks: z.array(row), ...listed },
  }),
  get_playbook: operation({
    description: 'Gets a playbook’s rules for setup, entry, risk, management and invalidation.',
    access: 'read',
    core: true,
    input: { playbook_id: playbookId, revision: z.int().min(1).max(1e9).optional().describe('The newest if omitted') },
    output: { playbook: playbookSchema },
  }),
  create_playbook: edits.create(
    'Saves a new playbook, with its rules in Markdown. link_playbook gives it to a session. A retry adds another.',
  ),
  update_playbook: edits.update(
    'Changes the given fields as a new revision, which the trader can undo. It ends the mandate of any session ' +
      'that follows the playbook. Safe to retry.',
  ),
  delete_playbook: edits.trash('Moves a playbook to the trash, from which the trader can restore it. Safe to retry.'),
};
