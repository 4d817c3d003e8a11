import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { z } from 'zod';
import type { AiFeature } from '#shared/catalogue/providers';
import { confinedAgentOf } from '#shared/local-agents';
import { startAutopilot } from '../../../../../tests/support/autopilot';
import { hold } from '../../../../../tests/support/decisions';
import { tempFolder } from '../../../../../tests/support/files';
import { ROOT } from '../../../../../tests/support/processes';
import { startRig } from '../../../../../tests/support/rig';
import { askLocalAgent } from './ask-local';

const AGENT = `"${process.execPath}" "${ROOT}tests/support/local-agent.js"`;
const report = z.object({
  files: z.number(),
  ownVariables: z.number(),
  shell: z.string(),
  read: z.string(),
  terminal: z.string(),
  ourTool: z.string(),
  quote: z.string().nullable(),
});
const question = { system: 'Be brief.', prompt: 'Report.', schema: report };
const forever = new AbortController().signal;

describe('a local agent in a cycle', () => {
  it('starts in an empty folder with no tools, and is refused files and a shell', async () => {
    expect(await askLocalAgent(AGENT, question, forever)).toMatchObject({
      value: {
        files: 0,
        ownVariables: 0,
        shell: 'reject_once',
        read: 'refused',
        terminal: 'refused',
        ourTool: 'reject_once',
        quote: null,
      },
    });
  });

  it.runIf(process.platform === 'linux')('keeps its answer when its folder cannot be deleted', async () => {
    const { path } = tempFolder();
    vi.stubEnv('TMPDIR', path);
    onTestFinished(() => void [vi.unstubAllEnvs(), execFileSync('rm', ['-rf', path])]);
    const reply = await askLocalAgent(AGENT, { ...question, prompt: 'Leave a mess' }, forever);
    expect(reply).toMatchObject({ value: { files: 0 } });
    expect(readdirSync(path)).toHaveLength(1);
  });

  it.each([
    ['gemini-cli 0.9.0', /It is gemini-cli 0.9.0, whose own tools cannot be switched off/],
    ['another 99.0.0', /It is another 99.0.0.*change the command to: npx -y @google\/gemini-cli/],
  ])('is not asked when its command says Gemini CLI and it is %s', async (identity, message) => {
    const folder = tempFolder();
    onTestFinished(folder.remove);
    const namesake = folder.write('gemini.js', `import('${pathToFileURL(`${ROOT}tests/support/local-agent.js`)}');`);
    expect(await askLocalAgent(`"${process.execPath}" "${namesake}" --acp ${identity}`, question, forever)).toEqual({
      text: '',
      failure: 'unreachable',
      message: expect.stringMatching(message),
    });
  });

  it('fails with the cause when it is missing, stopped, or answers in another form', async () => {
    expect(await askLocalAgent('no-such-agent-program', question, forever)).toMatchObject({
      failure: 'unreachable',
      message: expect.stringMatching(/ENOENT/),
    });
    expect(await askLocalAgent(AGENT, { ...question, prompt: 'Never answer' }, AbortSignal.timeout(800))).toMatchObject(
      { failure: 'unreachable' },
    );
    expect(
      await askLocalAgent(AGENT, { ...question, schema: z.object({ decision: z.string() }) }, forever),
    ).toMatchObject({ failure: 'malformed' });
  });
});

it.each([
  ['npx -y @agentclientprotocol/claude-agent-acp', 'claude'],
  ['npx -y @agentclientprotocol/codex-acp@latest', 'codex'],
  ['"C:\\My tools\\codex-acp.cmd"', 'codex'],
  ['gemini --acp', 'gemini'],
  ['node /opt/gemini-cli/bundle/gemini.js --acp', 'gemini'],
  ['npx @google/gemini-cli@0.72.0 --acp', 'gemini'],
  ['opencode acp --model google/gemini-2.5-pro', undefined],
  ['/home/gemini/bin/my-agent', undefined],
  ['bash -lc "gemini --acp"', undefined],
  ['wsl gemini --acp', undefined],
  ['docker run -i image codex-acp', undefined],
  ['/home/me/bin/gemini.sh', undefined],
])('the command %s names %s', (command, agent) => expect(confinedAgentOf(command)).toBe(agent));

describe('a local agent that cannot be confined', () => {
  const MINE = { kind: 'local', name: 'Mine', command: AGENT } as const;
  const REFUSAL = /Mine cannot work unattended/;

  it('can be chosen for the Copilot alone', async () => {
    const { trader } = await startRig();
    const { id } = (await trader('save_provider', MINE)).provider;
    const choose = (feature: AiFeature, provider_id: string | null, fallback_provider_id: string | null) =>
      trader('set_feature_provider', { feature, provider_id, fallback_provider_id });
    for (const feature of ['sessions', 'backtests', 'reviews', 'generations'] as const) {
      await expect(choose(feature, id, null)).rejects.toThrow(REFUSAL);
      await expect(choose(feature, null, id)).rejects.toThrow(REFUSAL);
    }
    await choose('copilot', id, null);
  });

  it('starts no session, and is passed over as the first in the list and as a fallback', async () => {
    const { trader, agent, provider, model, session_id, start } = await startAutopilot();
    await trader('save_provider', { ...MINE, provider_id: provider.id });
    await expect(start()).rejects.toThrow(REFUSAL);

    await trader('save_provider', model.provider());
    await agent('update_session', { session_id, fallback_provider_id: provider.id });
    model.always({ status: 401 });
    await start();
    expect((await trader('get_provider_health', {})).health).toMatchObject([{ calls: 0 }, { calls: 1 }]);
  });

  it('pauses a session that is already running on it', async () => {
    const { trader, provider, model, start, step, session, until } = await startAutopilot();
    model.always({ json: hold({ in_minutes: 15 }) });
    await start();
    await trader('save_provider', { ...MINE, provider_id: provider.id });
    await step(4);
    await until(async () => (await session()).state === 'paused');
    expect(JSON.stringify(await trader('list_messages', {}))).toMatch(REFUSAL);
  });
});
