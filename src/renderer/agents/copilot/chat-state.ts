import { useState } from 'react';
import { create } from 'zustand';
import type { Entry } from '#shared/catalogue/copilot';
import { call, showError, useOperation } from '../../kit/api/client';
import { useAppEvent } from '../../kit/api/events';
import { chosen } from '../../kit/state/choices';
import { setDockOpen } from '../../kit/state/desk';

interface Chat {
  conversationId: string | null;
  /** Set when the trader opens the dock, and never when a card does. */
  wantsFocus: boolean;
}

export const useChat = create<Chat>(() => ({ conversationId: null, wantsFocus: false }));

export function toggleCopilot(): void {
  const opening = chosen('dock') !== 'open';
  useChat.setState({ wantsFocus: opening });
  setDockOpen(opening);
}

export const showConversation = (conversationId: string | null): void => useChat.setState({ conversationId });

export function useConversation() {
  const id = useChat((chat) => chat.conversationId);
  return { id, conversation: useOperation('get_conversation', id ? { conversation_id: id } : null).data };
}

/** The answer that is being written, until it has become a saved entry. */
export function useStreamedText(conversationId: string | null, entries: Entry[]): string {
  const [streamed, setStreamed] = useState<Record<string, string>>({});
  useAppEvent((event) => {
    if (event.type === 'copilot_text') setStreamed((all) => ({ ...all, [event.conversationId]: event.text }));
    if (event.type === 'change' && event.action === 'conversation.answered')
      setStreamed((all) => ({ ...all, [event.subjectId]: '' }));
  });
  const text = streamed[conversationId ?? ''] ?? '';
  return entries.findLast(({ kind }) => kind === 'copilot')?.text.startsWith(text) ? '' : text;
}

/** Starts a conversation about the item at the path `screen`. */
export function handToCopilot(text: string, screen: string): void {
  call('send_copilot_message', { text, screen }).then(({ conversation_id }) => {
    showConversation(conversation_id);
    setDockOpen(true);
  }, showError);
}
