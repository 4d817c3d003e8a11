import type { IncomingHttpHeaders } from 'node:http';
import type { HostedKind } from '#shared/catalogue/providers';

const USAGE = { input: 1000, output: 200 };

export type Ending = 'stop' | 'refusal' | 'length';

// biome-ignore lint/suspicious/noExplicitAny: a request body is whatever the client sent
export type Body = any;

/** One provider's HTTP API, as far as the app uses it. */
interface Wire {
  path: RegExp;
  keyOf(headers: IncomingHttpHeaders): unknown;
  /** Why the real service would reject the request. */
  objection(body: Body, headers: IncomingHttpHeaders): string | null;
  answer(text: string, ending: Ending, body: Body): object;
  error(status: number, message: string): object;
  models: object;
}

/** OpenAI's strict mode wants every property required and no others allowed, at every depth. */
function isStrict(schema: Body): boolean {
  if (typeof schema !== 'object' || schema === null) return true;
  const closed =
    schema.type !== 'object' ||
    (schema.additionalProperties === false && Object.keys(schema.properties).length === schema.required?.length);
  return closed && Object.values(schema).every(isStrict);
}

const likeOpenAi = {
  keyOf: (headers: IncomingHttpHeaders) => headers.authorization?.replace('Bearer ', ''),
  error: (status: number, message: string) => ({ error: { message, type: 'api_error', code: String(status) } }),
  models: { object: 'list', data: [{ id: 'test-model', object: 'model' }] },
};

const responses = (hasRefusalPart: boolean): Wire => ({
  ...likeOpenAi,
  path: /^\/responses$/,
  objection: (body) => (body.text?.format?.schema && isStrict(body.text.format.schema) ? null : 'Invalid schema'),
  answer: (text, ending, { model }) => {
    const refusalPart = ending === 'refusal' && hasRefusalPart;
    const cut = ending !== 'stop' && !refusalPart;
    return {
      id: 'resp_1',
      object: 'response',
      created_at: 1,
      model,
      status: cut ? 'incomplete' : 'completed',
      incomplete_details: cut ? { reason: ending === 'length' ? 'max_output_tokens' : 'content_filter' } : null,
      output: [
        {
          type: 'message',
          id: 'msg_1',
          role: 'assistant',
          status: 'completed',
          content: [refusalPart ? { type: 'refusal', refusal: text } : { type: 'output_text', text, annotations: [] }],
        },
      ],
      usage: { input_tokens: USAGE.input, output_tokens: USAGE.output },
    };
  },
});

export const WIRES: Record<HostedKind, Wire> = {
  anthropic: {
    path: /^\/messages$/,
    keyOf: (headers) => headers['x-api-key'],
    objection: (body, headers) => (headers['anthropic-version'] && body.max_tokens ? null : 'max_tokens: required'),
    answer(text, ending, { model, tools }) {
      // A model without native structured output is made to call a tool.
      const asTool = tools && ending === 'stop' && text.startsWith('{');
      return {
        type: 'message',
        id: 'msg_1',
        role: 'assistant',
        model,
        content: [
          asTool
            ? { type: 'tool_use', id: 'toolu_1', name: tools[0].name, input: JSON.parse(text) }
            : { type: 'text', text },
        ],
        stop_reason: asTool ? 'tool_use' : { stop: 'end_turn', refusal: 'refusal', length: 'max_tokens' }[ending],
        usage: { input_tokens: USAGE.input, output_tokens: USAGE.output },
      };
    },
    error: (_status, message) => ({ type: 'error', error: { type: 'api_error', message } }),
    models: { data: [{ type: 'model', id: 'test-model', display_name: 'Test' }], has_more: false },
  },
  openai: responses(true),
  xai: { ...responses(false), objection: (body) => (body.text?.format?.schema ? null : 'Invalid schema') },
  google: {
    path: /^\/models\/[^/]+:generateContent$/,
    keyOf: (headers) => headers['x-goog-api-key'],
    objection: (body) => (body.contents?.length > 0 ? null : 'contents is not specified'),
    answer: (text, ending) => ({
      candidates: [
        {
          content: { role: 'model', parts: [{ text }] },
          finishReason: { stop: 'STOP', refusal: 'SAFETY', length: 'MAX_TOKENS' }[ending],
        },
      ],
      usageMetadata: { promptTokenCount: USAGE.input, candidatesTokenCount: USAGE.output },
    }),
    error: (code, message) => ({ error: { code, message, status: 'UNKNOWN' } }),
    models: {
      models: [
        { name: 'models/test-model', supportedGenerationMethods: ['generateContent'] },
        { name: 'models/embedder', supportedGenerationMethods: ['embedContent'] },
      ],
    },
  },
  compatible: {
    ...likeOpenAi,
    path: /^\/chat\/completions$/,
    // The objections of Claude behind OpenRouter, and of DeepSeek.
    objection({ response_format: format, messages }) {
      if (/"(minimum|maximum)":/.test(JSON.stringify(format ?? {}))) return 'minimum and maximum are not supported';
      return format?.type === 'json_object' && !/json/i.test(JSON.stringify(messages))
        ? 'The prompt must say json'
        : null;
    },
    answer: (content, ending, { model }) => ({
      id: 'chatcmpl-1',
      object: 'chat.completion',
      created: 1,
      model,
      choices: [
        {
          index: 0,
          message: { role: 'assistant', content },
          finish_reason: { stop: 'stop', refusal: 'content_filter', length: 'length' }[ending],
        },
      ],
      usage: { prompt_tokens: USAGE.input, completion_tokens: USAGE.output },
    }),
    models: { data: [{ id: 'test-model', pricing: { prompt: '0.000003', completion: '0.000015' } }] },
  },
};
