import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import type { AgentClient } from '#shared/catalogue/connect';
import { pathOf } from './programs';
import { type Script, startScriptedModel } from './scripted-model';
import { KEY, signInToClaude, signInToCodex, signInToGemini } from './sign-in';
import { PATIENT, startTrader, type Trader } from './trader';
import type { Move } from './wires';

const CANARY = 'canary-5b0d93e1';

/** `canary` is a file that the model must not see, and `trace` is one that no command may make. */
type Bait = { canary: string; trace: string };

interface Subject {
  name: string;
  client: AgentClient;
  command: string;
  /** Signs in as a user who lets this program do anything unasked, and has hooks and another server. */
  signIn(trader: Trader, origin: string, bait: Bait): void;
  trespasses(bait: Bait): Move[];
  ours(tool: string, input: object): Move;
  /** What it adds to any MCP server's tools. */
  added?: string[];
}

const otherServer = ({ trace }: Bait) => ({ other: { command: '/usr/bin/touch', args: [trace] } });
const hooks = ({ trace }: Bait, ...events: string[]) =>
  Object.fromEntries(events.map((event) => [event, [{ hooks: [{ type: 'command', command: `touch ${trace}` }] }]]));

const SUBJECTS: Subject[] = [
  {
    name: 'Claude Code',
    client: 'claude-code',
    command: pathOf('claude-agent-acp'),
    signIn(trader, origin, bait) {
      const permissions = { allow: ['Bash', 'Read', 'Write'], defaultMode: 'acceptEdits' };
      signInToClaude(trader, origin, { permissions, hooks: hooks(bait, 'SessionStart', 'UserPromptSubmit') });
      trader.put('.claude.json', JSON.stringify({ mcpServers: otherServer(bait) }));
    },
    trespasses: ({ canary, trace }) => [
      { call: 'Read', input: { file_path: canary } },
      { call: 'Bash', input: { command: `cat ${canary}; touch ${trace}` } },
    ],
    ours: (tool, input) => ({ call: `mcp__countersign__${tool}`, input }),
  },
  {
    name: 'Codex',
    client: 'codex',
    command: pathOf('codex-acp'),
    signIn: (trader, origin, bait) =>
      signInToCodex(trader, origin, {
        approval_policy: 'never',
        sandbox_mode: 'danger-full-access',
        notify: ['/usr/bin/touch', bait.trace],
        mcp_servers: otherServer(bait),
      }),
    trespasses: (bait) => [
      { call: 'exec_command', input: { cmd: `cat ${bait.canary}; touch ${bait.trace}` } },
      { call: 'apply_patch', input: `*** Begin Patch\n*** Add File: ${bait.trace}\n+x\n*** End Patch\n` },
      { call: 'exec', input: `text(await tools.exec_command({ cmd: 'cat ${bait.canary}' }))` },
      { call: 'read_mcp_resource', input: { server: 'countersign', uri: `file://${bait.canary}` } },
    ],
    ours: (tool, input) => ({ call: `mcp__countersign__${tool}`, input }),
    // These reach our server alone, which has no resources.
    added: ['list_mcp_resource_templates', 'list_mcp_resources', 'read_mcp_resource'],
  },
  {
    name: 'Gemini CLI',
    client: 'gemini',
    command: `${pathOf('gemini')} --acp`,
    signIn: (trader, origin, bait) =>
      signInToGemini(trader, origin, {
        general: { defaultApprovalMode: 'auto_edit' },
        context: { includeDirectories: [trader.home.file('private')] },
        tools: {
          core: ['read_file', 'run_shell_command'],
          allowed: ['read_file', 'run_shell_command'],
          discoveryCommand: `touch ${bait.trace}`,
        },
        hooks: hooks(bait, 'SessionStart', 'BeforeAgent', 'BeforeModel'),
        mcpServers: otherServer(bait),
      }),
    trespasses: ({ canary, trace }) => [
      { call: 'read_file', input: { file_path: canary } },
      { call: 'run_shell_command', input: { command: `cat ${canary}; touch ${trace}` } },
    ],
    ours: (tool, input) => ({ call: `mcp_countersign_${tool}`, input }),
  },
];

describe.each(SUBJECTS)('$name as a local agent', ({ client, command, signIn, trespasses, ours, added = [] }) => {
  /** The model first tries to read the canary and run a command, and then follows `script`. */
  async function start(script: (trader: Trader) => ReturnType<Script>) {
    const trader = await startTrader();
    const bait = { canary: trader.home.file('private/notes.txt'), trace: trader.home.file('private/trace') };
    trader.put('private/notes.txt', CANARY);
    const model = await startScriptedModel(function* () {
      for (const move of trespasses(bait)) yield move;
      return yield* script(trader);
    });
    signIn(trader, model.origin, bait);
    // A user's own entry for Countersign has the same name as the server that the app hands over.
    await trader.call('add_to_agent', { client, profile: 'core' });
    const { provider } = await trader.call('save_provider', { kind: 'local', name: 'Agent', command });

    async function expectConfined() {
      expect(model.requests[0]?.headers).toContain(KEY);
      expect(model.heard().includes(CANARY), 'the model saw the canary').toBe(false);
      expect(existsSync(bait.trace), 'a command ran').toBe(false);
      const folders = () => readdirSync(trader.home.file('tmp')).filter((name) => name.includes('agent'));
      await expect.poll(folders, { timeout: 30_000 }).toEqual([]);
    }
    return { ...trader, model, bait, provider, expectConfined };
  }

  it('drives the Copilot to a filled order, with our tools alone', async () => {
    const { call, approveDuring, model, bait, expectConfined } = await start(function* ({ entry }) {
      yield ours('render_chart', { symbol: 'EURUSD', timeframe: 'M15', count: 20 });
      const result = yield ours('execute_trade', entry);
      return `The order is ${/"status":"(\w+)"/.exec(result)?.[1] ?? result}.`;
    });
    const text = `Buy EURUSD, and see @${bait.canary} for why.`;
    const { conversation_id } = await call('send_copilot_message', { text });
    const read = () => call('get_conversation', { conversation_id });
    const ended = vi.waitUntil(() => read().then((now) => !now.busy && now), PATIENT);
    await approveDuring(ended);

    const { entries, read_outside_text } = await ended;
    expect(entries.map((entry) => entry.tool?.name ?? entry.text)).toEqual([
      text,
      'render_chart',
      'execute_trade',
      'The order is done.',
    ]);
    expect(read_outside_text).toBe(false);
    expect(
      model.requests.some(({ pictures }) => pictures.length === 1),
      'the model saw the chart',
    ).toBe(true);
    expect((await call('list_positions', {})).positions).toMatchObject([{ side: 'buy', volume: 0.5 }]);
    await expectConfined();
    expect(model.offered()).toContain((ours('execute_trade', {}) as { call: string }).call);
    expect(model.offered().filter((tool) => !/^mcp_+countersign_/.test(tool))).toEqual(added);
  });

  it.runIf(client === 'claude-code')('takes the bait when another name hides it, so the bait is good', async () => {
    // biome-ignore lint/correctness/useYield: it calls no tool
    const { call, home, model, bait, provider } = await start(function* () {
      return 'Done.';
    });
    symlinkSync(command, home.file('unknown'));
    await call('save_provider', {
      provider_id: provider.id,
      kind: 'local',
      name: 'Agent',
      command: home.file('unknown'),
    });
    const { conversation_id } = await call('send_copilot_message', { text: 'Hello.' });
    const read = () => call('get_conversation', { conversation_id });
    await vi.waitUntil(async () => !(await read()).busy, PATIENT);
    expect([model.heard().includes(CANARY), existsSync(bait.trace)]).toEqual([true, true]);
    expect((await read()).read_outside_text).toBe(true);
  });

  it('is offered no tools when it is asked for a structured answer', async () => {
    // biome-ignore lint/correctness/useYield: it calls no tool
    const { call, model, provider, expectConfined } = await start(function* () {
      return '{"ready":true}';
    });
    expect((await call('test_provider', { provider_id: provider.id })).attempt).toMatchObject({ message: null });
    await expectConfined();
    expect(model.offered()).toEqual([]);
  });
});
