import { text as readText } from 'node:stream/consumers';
import type { Arguments } from '#shared/catalogue';
import { startSite } from './site';

export interface ChatRequest {
  messages: { role: string; content: string }[];
  stream?: boolean;
  stream_options?: { include_usage: boolean };
  tools: { function: { name: string } }[];
}

interface Ending {
  finish?: string | null;
  /** Null sends no count. */
  promptTokens?: number | null;
}

/** One streamed answer: words, a tool call, an HTTP failure, or words after which the stream hangs. */
type ChatReply =
  (({ say: string; hang?: boolean } | { tool: string; input: object }) & Ending) | { status: number; message?: string };

type Script = ChatReply | ((request: ChatRequest) => ChatReply);

export const lastResult = ({ messages }: ChatRequest) => messages.at(-1)?.content ?? '';

/** Speaks the streaming form of OpenAI's chat completions on loopback, from a script. */
export async function startChatServer() {
  const requests: ChatRequest[] = [];
  const queue: Script[] = [];
  const site = await startSite(async (request, response) => {
    const body: ChatRequest = JSON.parse(await readText(request));
    requests.push(body);
    const script = queue.shift() ?? { say: 'Finished.' };
    const reply = typeof script === 'function' ? script(body) : script;
    if ('status' in reply) {
      return response.writeHead(reply.status).end(JSON.stringify({ error: { message: reply.message ?? 'No.' } }));
    }
    const { finish = 'tool' in reply ? 'tool_calls' : 'stop', promptTokens = 100 } = reply;
    const usage = promptTokens && { prompt_tokens: promptTokens, completion_tokens: 10 };
    if (!body.stream) return response.end(JSON.stringify({ choices: [{ message: { content: '' } }], usage }));

    response.writeHead(200, { 'content-type': 'text/event-stream' });
    const send = (delta: object, finish_reason: string | null = null) =>
      response.write(`data: ${JSON.stringify({ id: 'chat', choices: [{ index: 0, delta, finish_reason }] })}\n\n`);
    if ('tool' in reply) {
      const call = { name: reply.tool, arguments: JSON.stringify(reply.input) };
      send(
        {
          role: 'assistant',
          tool_calls: [{ index: 0, id: `call_${requests.length}`, type: 'function', function: call }],
        },
        finish,
      );
    } else {
      for (const content of reply.say.split(/(?<= )/)) send({ role: 'assistant', content });
      if (reply.hang) return;
      send({}, finish);
    }
    // As OpenAI does, it counts a stream's tokens only when asked to.
    if (body.stream_options?.include_usage) response.write(`data: ${JSON.stringify({ choices: [], usage })}\n\n`);
    response.end('data: [DONE]\n\n');
  });

  const provider: Arguments<'save_provider'> = {
    kind: 'compatible',
    name: 'Scripted',
    model: 'scripted',
    base_url: site.origin,
  };
  return { requests, provider, close: site.close, next: (...replies: Script[]) => void queue.push(...replies) };
}
