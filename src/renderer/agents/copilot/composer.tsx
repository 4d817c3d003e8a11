import { ActionIcon, Textarea } from '@mantine/core';
import { IconArrowUp, IconPlayerStopFilled } from '@tabler/icons-react';
import { useEffect, useRef } from 'react';
import { useLocation } from 'wouter';
import { useAction, useOperation } from '../../kit/api/client';
import { Hint, TextLink } from '../../kit/components/layout';
import { keep, useKept } from '../../kit/forms/unsaved';
import { showConversation, useChat } from './chat-state';

const setText = (unsent: string) => keep('copilot', unsent);

export function Composer({ conversationId, busy }: { conversationId: string | null; busy: boolean }) {
  const hasProvider = useOperation('list_conversations', {}).data?.has_provider;
  const [screen] = useLocation();
  const { wantsFocus } = useChat();
  const text = useKept<string>('copilot') ?? '';
  const box = useRef<HTMLTextAreaElement>(null);
  const send = useAction('send_copilot_message');
  const stop = useAction('stop_copilot');

  useEffect(() => {
    if (!wantsFocus || hasProvider === undefined) return;
    box.current?.focus();
    useChat.setState({ wantsFocus: false });
  }, [wantsFocus, hasProvider]);

  if (hasProvider === undefined) return null;
  if (!hasProvider) {
    return (
      <Hint>
        To chat, <TextLink href="/providers">add an AI provider</TextLink>. Cards work without one.
      </Hint>
    );
  }

  function submit() {
    if (busy || send.isPending || !text.trim()) return;
    send.mutate(
      { conversation_id: conversationId ?? undefined, text, screen },
      {
        onSuccess({ conversation_id }) {
          setText('');
          showConversation(conversation_id);
        },
      },
    );
  }

  return (
    <Textarea
      ref={box}
      aria-label="Message to the Copilot"
      placeholder="Ask about a market, or for a playbook"
      autosize
      maxRows={6}
      value={text}
      onChange={(event) => setText(event.currentTarget.value)}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
        event.preventDefault();
        submit();
      }}
      rightSection={
        busy && conversationId ? (
          <ActionIcon
            size="sm"
            variant="default"
            aria-label="Stop"
            onClick={() => stop.mutate({ conversation_id: conversationId })}
          >
            <IconPlayerStopFilled size={12} />
          </ActionIcon>
        ) : (
          <ActionIcon size="sm" aria-label="Send" disabled={!text.trim()} onClick={submit}>
            <IconArrowUp size={14} />
          </ActionIcon>
        )
      }
    />
  );
}
