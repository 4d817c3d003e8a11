import { type Actor, SYSTEM } from '#shared/actor';
import type { Input } from '#shared/catalogue';
import { AppError, messageOf } from '#shared/errors';
import { toIso } from '#shared/units';
import type { Uses } from '../../platform/events/foundation';
import { withoutThinking } from '../../platform/models/answer-text';
import type { Provider, Providers } from '../../platform/models/providers';
import type { Cancel } from '../../platform/runtime/clock';
import { urlsIn } from './consent';
import { COPILOT, type Conversations } from './conversations';
import { instructionsFor } from './instructions';
import { createLocalTurn } from './local-turn';
import type { ModelStep } from './model-step';
import { createModelTurn, type SpokenTurn } from './model-turn';
import type { ToolRunner } from './tool-runner';
import type { Toolbox } from './toolbox';

const TEXT_EVERY_MS = 40;

interface Needs extends Uses<'changes' | 'clock' | 'log'> {
  conversations: Conversations;
  providers: Providers;
  toolbox: Toolbox;
  runner: ToolRunner;
  step: ModelStep;
  skills: { list(): { id: string; name: string }[] };
}

export type Copilot = ReturnType<typeof createCopilot>;

/** Runs one turn at a time in each conversation: from the trader's message to the end of the answer. */
export function createCopilot(needs: Needs) {
  const { changes, clock, log, conversations, providers, toolbox, skills } = needs;
  const modelTurn = createModelTurn(needs);
  const localTurn = createLocalTurn(needs);
  const turns = new Map<string, { stop: AbortController; ended: Promise<void> }>();

  function speech(conversationId: string): Pick<SpokenTurn, 'onText' | 'flush'> {
    let text = '';
    let showing: Cancel | null = null;
    function show(): void {
      showing = null;
      changes.signal({ type: 'copilot_text', conversationId, text: withoutThinking(text).trimStart() });
    }
    return {
      onText(more) {
        text += more;
        showing ??= clock.after(TEXT_EVERY_MS, show);
      },
      flush() {
        showing?.();
        showing = null;
        const words = withoutThinking(text).trimStart();
        if (words) conversations.add(COPILOT, conversationId, 'copilot', words);
        text = '';
      },
    };
  }

  async function answer(
    conversationId: string,
    chain: Provider[],
    screen: string,
    stop: AbortController,
  ): Promise<void> {
    const spoken = speech(conversationId);
    function notice(text: string): void {
      spoken.flush();
      conversations.add(SYSTEM, conversationId, 'notice', text);
    }
    try {
      const { tools, problems } = await toolbox.open();
      for (const problem of problems) notice(problem);
      const instructions = instructionsFor({
        screen,
        skills: skills.list().map(({ id, name }) => ({ id, name })),
      });
      const turn = { conversationId, tools, signal: stop.signal, instructions, notice, ...spoken };
      const [first] = chain;
      if (first?.kind === 'local') await localTurn(first.command ?? '', turn);
      else
        await modelTurn(
          chain.filter(({ kind }) => kind !== 'local'),
          turn,
        );
      spoken.flush();
    } catch (err) {
      if (!stop.signal.aborted && !(err instanceof AppError)) log.error({ err }, 'A Copilot turn failed');
      notice(stop.signal.aborted ? 'Stopped.' : messageOf(err));
    } finally {
      // A local agent can end its turn with a call still open.
      stop.abort();
      turns.delete(conversationId);
      changes.record(COPILOT, 'conversation.answered', conversationId);
    }
  }

  async function stop(conversationId: string): Promise<void> {
    const turn = turns.get(conversationId);
    turn?.stop.abort();
    await turn?.ended;
  }

  return {
    stop,
    isBusy: (conversationId: string): boolean => turns.has(conversationId),
    close: () => Promise.all([...turns.keys()].map(stop)),

    send(
      actor: Actor,
      { conversation_id, text, screen, quotes_outside_text: quotes }: Input<'send_copilot_message'>,
    ): string {
      const chain = providers.chain('copilot');
      if (conversation_id && turns.has(conversation_id))
        throw new AppError('conflict', 'The Copilot is still answering. Wait, or stop it.');
      const id = changes.commit(() => {
        const { id, messages, knownUrls, tainted } = conversations.get(conversation_id ?? conversations.create(text));
        conversations.update(id, {
          // In the instructions, the time would change the start of the prompt, and nothing after it could be cached.
          messages: [...messages, { role: 'user', content: `${text}\n\n(Sent at ${toIso(clock.now())})` }],
          knownUrls: [...new Set([...knownUrls, ...(quotes ? [] : urlsIn(text))])],
          tainted: tainted || quotes,
        });
        conversations.add(actor, id, 'trader', text);
        return id;
      });
      const controller = new AbortController();
      turns.set(id, { stop: controller, ended: answer(id, chain, screen, controller) });
      return id;
    },
  };
}
