// The three makers' streaming APIs, as far as their agents use them.

// biome-ignore lint/suspicious/noExplicitAny: a request body is whatever the program sent
type Body = any;

export type Move = { say: string } | { call: string; input: object | string };

export interface Seen {
  /** The tools that the model was offered. One in a namespace is `NAMESPACE__NAME`. */
  tools: string[];
  /** The text of each tool result so far. */
  results: string[];
  /** The pictures so far, in base64. */
  pictures: string[];
}

interface Wire {
  path: RegExp;
  read(body: Body): Seen;
  events(move: Move, id: string): { type?: string }[];
}

const partsOf = (content: Body): Body[] => (typeof content === 'string' ? [{ text: content }] : (content ?? []));
const textOf = (content: Body) =>
  partsOf(content)
    .map(({ text }) => text ?? '')
    .join('\n');

const anthropic: Wire = {
  path: /^\/v1\/messages(\?|$)/,
  read({ tools = [], messages }) {
    const results = messages
      .flatMap(({ content }: Body) => partsOf(content))
      .filter(({ type }: Body) => type === 'tool_result');
    return {
      tools: tools.map(({ name }: Body) => name),
      results: results.map(({ content }: Body) => textOf(content)),
      pictures: results.flatMap(({ content }: Body) => partsOf(content).flatMap(({ source }) => source?.data ?? [])),
    };
  },
  events(move, id) {
    const usage = { input_tokens: 10, output_tokens: 10 };
    const [content_block, delta] =
      'say' in move
        ? [
            { type: 'text', text: '' },
            { type: 'text_delta', text: move.say },
          ]
        : [
            { type: 'tool_use', id, name: move.call, input: {} },
            { type: 'input_json_delta', partial_json: JSON.stringify(move.input) },
          ];
    return [
      { type: 'message_start', message: { id, type: 'message', role: 'assistant', model: 'm', content: [], usage } },
      { type: 'content_block_start', index: 0, content_block },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: 'say' in move ? 'end_turn' : 'tool_use' }, usage },
      { type: 'message_stop' },
    ];
  },
};

const namesIn = (tool: Body): string[] =>
  tool.type === 'namespace'
    ? tool.tools.flatMap(namesIn).map((name: string) => (tool.name === 'functions' ? name : `${tool.name}__${name}`))
    : [tool.name ?? tool.type];

const openai: Wire = {
  path: /^\/v1\/responses$/,
  read({ tools = [], input }) {
    const outputs = input.filter(({ type }: Body) => type?.endsWith('call_output')).map(({ output }: Body) => output);
    return {
      // Its newer models are given their tools as an item of the conversation.
      tools: [...(tools ?? []), ...input.flatMap((item: Body) => item.tools ?? [])].flatMap(namesIn),
      results: outputs.map(textOf),
      pictures: outputs.flatMap(partsOf).flatMap(({ image_url }: Body) => image_url?.split(',')[1] ?? []),
    };
  },
  events(move, id) {
    if ('say' in move) {
      const item = { type: 'message', id, role: 'assistant', content: [{ type: 'output_text', text: move.say }] };
      return [
        { type: 'response.created', response: { id } },
        { type: 'response.output_item.added', item: { ...item, content: [] } },
        { type: 'response.output_text.delta', delta: move.say },
        { type: 'response.output_item.done', item },
        { type: 'response.completed', response: { id } },
      ];
    }
    const [, namespace, name] = /^(?:(.+)__)?(.+)$/.exec(move.call) ?? [];
    const item =
      typeof move.input === 'string'
        ? { type: 'custom_tool_call', call_id: id, name, input: move.input }
        : { type: 'function_call', call_id: id, namespace, name, arguments: JSON.stringify(move.input) };
    return [
      { type: 'response.created', response: { id } },
      { type: 'response.output_item.done', item },
      { type: 'response.completed', response: { id } },
    ];
  },
};

const google: Wire = {
  path: /:streamGenerateContent/,
  read({ tools = [], contents }) {
    const parts = contents.flatMap((content: Body) => content.parts);
    const results = parts.flatMap(({ functionResponse }: Body) => functionResponse ?? []);
    return {
      tools: tools.flatMap(
        (tool: Body) => tool.functionDeclarations?.map(({ name }: Body) => name) ?? Object.keys(tool),
      ),
      results: results.map(({ response }: Body) => response.output ?? JSON.stringify(response)),
      pictures: [...parts, ...results.flatMap((result: Body) => result.parts ?? [])].flatMap(
        ({ inlineData }) => inlineData?.data ?? [],
      ),
    };
  },
  events(move, id) {
    const part = 'say' in move ? { text: move.say } : { functionCall: { id, name: move.call, args: move.input } };
    const usageMetadata = { promptTokenCount: 10, candidatesTokenCount: 10, totalTokenCount: 20 };
    return [
      { candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }], usageMetadata } as object,
    ];
  },
};

export const WIRES = [anthropic, openai, google];
