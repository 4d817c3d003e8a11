import { messageOf } from '#shared/errors';
import { formInWords } from '../answer-form';
import type { Question, Reply } from '../call';
import { readAnswer, unreadable } from '../read-answer';
import { runLocalAgent } from './local-agent';

/** The protocol has no structured output, so the schema goes in the prompt. */
export async function askLocalAgent<Value>(
  command: string,
  question: Question<Value>,
  signal: AbortSignal,
): Promise<Reply<Value>> {
  const { system, prompt, schema } = question;
  const form = `Use no tools. ${formInWords(question.form ?? schema)}`;
  let text = '';
  try {
    const turn = await runLocalAgent({ command, prompt: [system, prompt, form].join('\n\n'), signal });
    text = turn.text;
    if (turn.stopReason === 'refusal') return { text, failure: 'refused', message: text };
    if (turn.stopReason === 'max_tokens') return { text, ...unreadable('It was cut off at the model’s length limit.') };
    if (turn.stopReason !== 'end_turn') return { text, ...unreadable('It broke off before its turn had ended.') };
  } catch (error) {
    return { text, failure: 'unreachable', message: messageOf(error) };
  }
  return { text, ...readAnswer(text, question) };
}
