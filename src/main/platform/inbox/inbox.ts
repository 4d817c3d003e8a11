import { and, eq, isNull } from 'drizzle-orm';
import { SYSTEM } from '#shared/actor';
import type { MessageView } from '#shared/catalogue/messages';
import type { Uses } from '../events/foundation';
import { messages } from './tables';

type MessageAction = NonNullable<MessageView['action']>;

export interface NewMessage extends Pick<MessageView, 'category' | 'title' | 'body'> {
  severity?: MessageView['severity'];
  quoted?: string | undefined;
  action?: MessageAction;
}

export type Inbox = ReturnType<typeof createInbox>;

/** Post and resolve inside the commit that causes it, and the inbox can never disagree with the record. */
export function createInbox({ db, changes, clock }: Uses<'db' | 'changes' | 'clock'>) {
  return {
    post({ action, severity = 'info', ...message }: NewMessage): void {
      changes.commit(() => {
        const { lastInsertRowid } = db
          .insert(messages)
          .values({ ...message, severity, actionKind: action?.kind, actionId: action?.id, createdAt: clock.now() })
          .run();
        changes.record(SYSTEM, 'message.posted', String(lastInsertRowid));
      });
    },

    /** Ends a row's action. It stays unread unless the trader is the one who ended it. */
    resolve(action: MessageAction, resolution: string, { seen }: { seen: boolean }): void {
      db.update(messages)
        .set({ resolution, ...(seen && { read: true }) })
        .where(and(eq(messages.actionId, action.id), eq(messages.actionKind, action.kind), isNull(messages.resolution)))
        .run();
    },
  };
}
