import { z } from 'zod';
import { messageOf } from '../../../shared/errors';
import type { Question, Reply } from '../call';
import { runLocalAgent } from './local-agent';

/** The protocol has no structured output, so the schema goes in the prompt and the answer's outermost braces are read. */
export async function askLocalAgent<Value>(
  command: string,
  { system, prompt, schema }: Question<Value>,
  signal: AbortSignal,
): Promise<Reply<Value>> {
  const form = `Use no tools. Answer with one JSON object that fits this schema, and nothing else:\n${JSON.stringify(z.toJSONSchema(schema, { io: 'input' }))}`;
  let text = '';
  try {
    const turn = await runLocalAgent({ command, prompt: [system, prompt, form].join('\n\n'), signal });
    text = turn.text;
    if (turn.stopReason === 'refusal') return { text, failure: 'refused', message: text };
  } catch (error) {
    return { text, failure: 'unreachable', message: messageOf(error) };
  }
  try {
    return { text, value: schema.parse(JSON.parse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1))) };
  } catch {
    return { text, failure: 'malformed', message: text ? `It began: ${text.slice(0, 120)}` : 'It was empty.' };
  }
}
