import { describe, expect, it } from 'vitest';
import { startAutopilot } from '../../../../tests/support/autopilot';
import { buy, hold } from '../../../../tests/support/decisions';
import type { ModelReply } from '../../../../tests/support/model-server';
import type { Body } from '../../../../tests/support/model-wire';

const BUY = JSON.stringify(buy());
const finishing = (finish_reason: string | null) => (answer: Body) =>
  Object.assign(answer.choices[0], { finish_reason });
const counting = (prompt_tokens: number) => (answer: Body) => Object.assign(answer.usage, { prompt_tokens });
const LONG = { session: { instructions: 'Trade only the 1.10250 level. '.repeat(260) } };

describe('an ordinary answer', () => {
  it.each<[string, ModelReply]>([
    ['after thinking, in a fence', { text: `<think>{"action":"hold"}?</think>Here:\n\`\`\`json\n${BUY}\n\`\`\`` }],
    ['that ends with eos', { text: BUY, change: finishing('eos') }],
    ['that ends with no reason', { text: BUY, change: finishing(null) }],
  ])('%s places its order, and is paid for once', async (_name, reply) => {
    const { model, start } = await startAutopilot();
    model.next(reply);
    expect(await start()).toMatchObject({ outcomes: [{ status: 'done' }], cost_usd: 0.006 });
  });
});

describe('an answer that cannot be read', () => {
  it('is asked for once more, with the bad field named', async () => {
    const { model, start } = await startAutopilot();
    model.next({ text: BUY.replace('1.0951', '"below the low"') }, { text: BUY });
    expect(await start()).toMatchObject({ outcomes: [{ status: 'done' }], cost_usd: 0.012 });
    expect(model.requests[1]?.text).toContain('could not be used. order.stop_loss is "below the low"');
  });

  it.each<[string, ModelReply & { text: string }]>([
    ['two decisions', { text: `<think>Hm.</think>\n${BUY}${BUY}` }],
    ['one that reached the length limit', { text: BUY, ending: 'length' }],
    ['one that reached it in other words', { text: BUY, change: finishing('model_length') }],
  ])('places nothing for %s, and its cycle keeps the answer, the tokens and the cost', async (_name, reply) => {
    const { agent, trader, model, start } = await startAutopilot();
    model.always(reply);
    const cycle_id = (await start()).id;
    const call = { failure: 'malformed', input_tokens: 1000, output_tokens: 200 };
    const { cycle } = await agent('get_cycle', { cycle_id });
    expect(cycle).toMatchObject({ status: 'failed', cost_usd: 0.012, attempts: [call, call] });
    const { transcript } = await trader('get_cycle_transcript', { cycle_id });
    expect(transcript?.answer?.replace('\n\n', '\n')).toBe(reply.text);
    expect((await agent('list_trade_requests', {})).requests).toEqual([]);
  });

  it('still counts against the budget when the session is stopped during the retry', async () => {
    const { agent, model, session_id, start } = await startAutopilot();
    model.next({ text: 'Hm.' }, () => agent('stop_session', { session_id }).then(() => ({ text: BUY })));
    expect(await start()).toMatchObject({ status: 'discarded', cost_usd: 0.006 });
  });

  it('raises an alert when it pauses a session with a trade open', async () => {
    const { agent, model, start, step, toasts, until } = await startAutopilot();
    model.next({ text: BUY });
    model.always({ text: 'Hm.' });
    await start();
    await step();
    const title = 'The session “Auto” is paused, with a trade open';
    expect((await agent('list_messages', {})).messages[0]).toMatchObject({ title, severity: 'critical' });
    const toast = await until(() => toasts.find((shown) => shown.title === title));
    expect(toast.message).toContain('the model does not manage them');
  });
});

describe('a prompt that the server cut', () => {
  it.each([
    ['at 4,096 tokens', 4096],
    ['to half of that', 2050],
  ])('%s places no order', async (_name, tokens) => {
    const { agent, model, start } = await startAutopilot(LONG);
    model.always({ text: BUY, change: counting(tokens) });
    const cycle = await start();
    expect(cycle).toMatchObject({ status: 'failed', problem: expect.stringMatching(/whole prompt.*OLLAMA_CONTEXT/) });
    expect(cycle.cost_usd).toBeCloseTo((2 * (tokens * 3 + 200 * 15)) / 1e6, 9);
    expect((await agent('list_trade_requests', {})).requests).toEqual([]);
  });

  it('is told from one that happens to be 4,096 tokens long', async () => {
    const { model, start } = await startAutopilot(LONG);
    model.next({ text: BUY, change: counting(4096) }, { text: '', change: counting(4296) });
    expect((await start()).outcomes).toMatchObject([{ status: 'done' }]);
    expect(model.requests[1]?.body.max_tokens).toBe(1);
  });
});

it('a server that counts no tokens is still stopped by the budget', async () => {
  const { agent, model, start, step, session } = await startAutopilot({ session: { daily_budget_usd: 0.001 } });
  model.always({ json: hold({ in_minutes: 5 }), change: (answer) => Object.assign(answer, { usage: undefined }) });
  const [call] = (await agent('get_cycle', { cycle_id: (await start()).id })).cycle.attempts;
  const characters = model.requests[0]?.text.length ?? 0;
  expect(call).toMatchObject({ estimated: true, output_tokens: expect.toSatisfy((tokens: number) => tokens > 40) });
  expect(call?.input_tokens).toSatisfy((tokens: number) => tokens > characters / 6 && tokens < characters);
  await step();
  expect((await session()).state_reason).toMatch(/budget of 0.001 USD is spent/);
  expect((await agent('get_provider_health', {})).health).toMatchObject([{ estimated: true }]);
});

it('a server without json_schema is asked in JSON mode from then on, with each field described', async () => {
  const { model, start, step, restart } = await startAutopilot();
  const unavailable = { status: 400, body: { error: { message: 'This response_format type is unavailable now' } } };
  model.always(({ body }) =>
    body.response_format.type === 'json_schema' ? unavailable : { json: hold({ in_minutes: 5 }) },
  );
  expect((await start()).status).toBe('decided');
  await restart();
  await step();
  const formats = model.requests.map(({ body }) => body.response_format.type);
  expect(formats).toEqual(['json_schema', 'json_object', 'json_object']);
  for (const { body } of model.requests) expect(body.messages[0].content).toContain('For pending orders');
});

it('a model is asked for no playbook, idea or change that it cannot have', async () => {
  const { agent, model, start, step, session_id } = await startAutopilot();
  model.next({ text: BUY });
  await start();
  await agent('link_playbook', { session_id, playbook_id: 'trend-pullback' });
  await step();
  const [flat, inTrade] = model.requests.map(({ body }) => body.response_format.json_schema.schema.properties);
  expect(Object.keys(flat)).toEqual(['reasoning', 'action', 'confidence', 'order', 'wake']);
  expect(Object.keys(inTrade)).toEqual([
    'reasoning',
    'action',
    'confidence',
    'playbook_id',
    'order',
    'replaces',
    'changes',
    'wake',
  ]);
  expect([flat.action.enum, inTrade.action.enum]).toEqual([
    ['hold', 'open'],
    ['hold', 'open', 'manage'],
  ]);
});

describe('Claude’s prompt', () => {
  const cached = { type: 'text', cache_control: { type: 'ephemeral', ttl: '1h' } };

  it('is cached for an hour, and priced at the cache’s rates', async () => {
    const { agent, trader, model, start, session_id } = await startAutopilot();
    const provider_id = (await trader('save_provider', model.provider('anthropic'))).provider.id;
    await agent('update_session', { session_id, provider_id });
    const cache = { cache_read_input_tokens: 10_000, cache_creation_input_tokens: 500 };
    model.next({ json: hold(), change: ({ usage }) => Object.assign(usage, cache) });
    // 0.003 for the new input, 0.003 for what was read, 0.003 for what was written, and 0.003 for the output.
    expect((await start()).cost_usd).toBeCloseTo(0.012, 9);
    expect(model.requests[0]?.body.system).toMatchObject([cached]);
    expect(JSON.stringify(model.requests[0]?.body.messages)).not.toContain('cache_control');
  });

  it('is cached through OpenRouter too', async () => {
    const { agent, trader, model, start, session_id } = await startAutopilot();
    const { provider } = await trader('save_provider', { ...model.provider(), model: 'anthropic/claude' });
    await agent('update_session', { session_id, provider_id: provider.id });
    await start();
    expect(model.requests[0]?.body.messages[0]).toMatchObject({ role: 'system', content: [cached] });
  });
});
