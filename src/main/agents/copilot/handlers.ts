import type { Handlers } from '#shared/catalogue';
import { AppError } from '#shared/errors';
import type { ItemKind } from '#shared/library-kinds';
import { toIso } from '#shared/units';
import type { Providers } from '../../platform/models/providers';
import type { Conversations } from './conversations';
import type { Copilot } from './copilot';
import type { ToolRunner } from './tool-runner';

interface Needs {
  copilot: Copilot;
  conversations: Conversations;
  providers: Providers;
  runner: ToolRunner;
  editor: Handlers<'restore_library_item' | 'trash_library_item'>;
  revisionOf(kind: ItemKind, id: string): number | null;
}

type Names =
  | 'list_conversations'
  | 'get_conversation'
  | 'send_copilot_message'
  | 'stop_copilot'
  | 'answer_copilot'
  | 'undo_copilot_change'
  | 'delete_conversation';

export const copilotHandlers = ({
  copilot,
  conversations,
  providers,
  runner,
  editor,
  revisionOf,
}: Needs): Handlers<Names> => ({
  list_conversations: () => ({
    conversations: conversations
      .latest()
      .map(({ id, title, updatedAt }) => ({ id, title, updated_at: toIso(updatedAt) })),
    has_provider: providers.list().length > 0,
  }),

  get_conversation({ conversation_id: id }) {
    const { title, tainted } = conversations.get(id);
    return { title, busy: copilot.isBusy(id), read_outside_text: tainted, entries: conversations.entries(id) };
  },

  send_copilot_message: (input, { actor }) => ({ conversation_id: copilot.send(actor, input) }),

  async stop_copilot({ conversation_id }) {
    await copilot.stop(conversation_id);
    return {};
  },

  answer_copilot({ entry_id, allow }, { actor }) {
    runner.answer(actor, entry_id, allow);
    return {};
  },

  async undo_copilot_change({ entry_id }, context) {
    const change = conversations.entry(entry_id).tool?.change;
    if (!change || change.undone) throw new AppError('conflict', 'There is nothing to undo.');
    const { kind, id, revision } = change;
    if (revisionOf(kind, id) !== revision) {
      throw new AppError(
        'conflict',
        'It has been changed again since. Open it, and restore a revision from its history.',
      );
    }
    if (change.verb === 'created') await editor.trash_library_item({ kind, id }, context);
    else await editor.restore_library_item({ kind, id, revision: revision - 1 }, context);
    conversations.amendTool(context.actor, entry_id, { change: { ...change, undone: true } });
    return {};
  },

  async delete_conversation({ conversation_id }, { actor }) {
    await copilot.stop(conversation_id);
    conversations.remove(actor, conversation_id);
    return {};
  },
});
