import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { addAbortSignal, Readable, Writable } from 'node:stream';
import { text as readText } from 'node:stream/consumers';
import { getDefaultEnvironment } from '@modelcontextprotocol/sdk/client/stdio.js';
import { spawn } from 'cross-spawn';
import { parseArgsStringToArgv } from 'string-argv';
import { AppError, messageOf } from '#shared/errors';
import { type ConfinedAgent, confinedAgentOf } from '#shared/local-agents';
import { confineClaude } from './confine-claude';
import { confineCodex } from './confine-codex';
import { confineGemini } from './confine-gemini';
import type { Confinement, Surroundings } from './confinement';

const CONFINE: Record<ConfinedAgent, (surroundings: Surroundings) => Promise<Confinement>> = {
  claude: confineClaude,
  codex: confineCodex,
  gemini: confineGemini,
};

/** A process that the agent started outlives it for a moment, and makes its files again as it ends. */
const TIDY_AGAIN_AFTER_MS = [3000, 20_000];

interface AgentProcess extends Pick<Confinement, 'meta' | 'mode'> {
  cwd: string;
  input: WritableStream;
  output: ReadableStream<Uint8Array>;
}

/** Runs `use` with a fresh process, in a folder of its own and with none of the app's environment. */
export async function withAgentProcess<Result>(
  { command, toolNames, signal }: { command: string; toolNames: string[]; signal: AbortSignal },
  use: (agent: AgentProcess) => Promise<Result>,
): Promise<Result> {
  const [program = '', ...args] = parseArgsStringToArgv(command);
  const folder = await mkdtemp(join(tmpdir(), 'countersign-agent-'));
  // An agent may still be writing here, or on Windows hold the folder open. That is no reason to lose its answer.
  const tidy = () => rm(folder, { recursive: true, force: true, maxRetries: 2 }).catch(() => {});
  let complaint = '';
  let child: ChildProcess | undefined;
  const [cwd, scratch] = [join(folder, 'work'), join(folder, 'settings')];

  async function start(more: string[] = [], env = {}): Promise<ChildProcess> {
    const options = { cwd, env: { ...getDefaultEnvironment(), ...env }, signal, windowsHide: true };
    const started = spawn(program, [...args, ...more], options);
    child = started;
    started.stderr?.on('data', (chunk) => (complaint = `${complaint}${chunk}`.slice(-300)));
    started.on('error', (error) => (complaint = error.message));
    await once(started, 'spawn');
    return started;
  }

  async function outputOf(more: string[], env: Record<string, string>): Promise<string> {
    const { stdin, stdout } = await start(more, env);
    stdin?.end();
    return readText(addAbortSignal(signal, stdout as Readable));
  }

  try {
    await Promise.all([mkdir(cwd), mkdir(scratch)]);
    const known = confinedAgentOf(command);
    const confinement: Confinement = known ? await CONFINE[known]({ cwd, scratch, toolNames, outputOf }) : {};
    const { stdin, stdout } = await start(confinement.args, confinement.env);
    const input = Writable.toWeb(stdin as Writable);
    const output = Readable.toWeb(stdout as Readable) as ReadableStream<Uint8Array>;
    return await use({ ...confinement, cwd, input, output });
  } catch (error) {
    throw new AppError('unavailable', `${program} failed: ${messageOf(error)} ${complaint}`.trim());
  } finally {
    // A launcher such as npx passes no signal on, but the agent behind it ends with its input.
    child?.stdin?.destroy();
    child?.kill();
    await tidy();
    for (const delayMs of TIDY_AGAIN_AFTER_MS) setTimeout(tidy, delayMs).unref();
  }
}
