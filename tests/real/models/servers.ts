import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { loadavg } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { onTestFinished, vi } from 'vitest';
import { tempFolder } from '../../support/files';
import { startSite } from '../../support/site';
import { LLAMA_CPP, OLLAMA, WEIGHTS } from './programs';

const SEED = 1;
/** A small model can repeat itself without end. */
const LONGEST_ANSWER = 300;
/** On a busy machine, two threads spend their time waiting for each other. */
const THREADS = (loadavg()[0] ?? 0) > 3 ? 1 : 2;

async function freeHost() {
  const { port, close } = await startSite(() => {});
  close();
  return { port, origin: `http://127.0.0.1:${port}` };
}

async function serve(program: string, args: string[], env: Record<string, string>, readyAt: string): Promise<void> {
  const child = spawn(program, args, { env, stdio: 'ignore' });
  const exited = once(child, 'exit');
  onTestFinished(async () => {
    child.kill();
    await exited;
  });
  const isReady = async () => (await fetch(readyAt).catch(() => null))?.ok;
  await vi.waitUntil(isReady, { timeout: 120_000, interval: 200 });
}

/** Gives its origin. */
export async function startLlamaCpp({ context }: { context: number }): Promise<string> {
  const { port, origin } = await freeHost();
  const sampling = `--seed ${SEED} --temp 0.3 --predict ${LONGEST_ANSWER}`;
  // conda-forge builds it without AVX. BLAS, which takes 32-bit attention and batches of 32 tokens, is far faster.
  const speed = `--threads ${THREADS} --flash-attn off --cache-type-k f32 --cache-type-v f32 --parallel 1 --no-warmup`;
  const batches =
    '--spec-type ngram-mod --spec-ngram-mod-n-match 12 --spec-ngram-mod-n-min 32 --spec-ngram-mod-n-max 32';
  const args = [
    '--model',
    WEIGHTS,
    ...`--port ${port} --ctx-size ${context} ${sampling} ${speed} ${batches}`.split(' '),
  ];
  const env = { MKL_NUM_THREADS: String(THREADS) };
  await serve(join(LLAMA_CPP.folder, 'bin/llama-server'), args, env, `${origin}/health`);
  return origin;
}

/** It has no model until `addModel` is called. */
export async function startOllama() {
  const { origin } = await freeHost();
  const home = tempFolder();
  onTestFinished(home.remove);
  const program = join(OLLAMA.folder, 'bin/ollama');
  const env = { HOME: home.path, OLLAMA_HOST: origin, OLLAMA_NO_CLOUD: '1' };
  await serve(program, ['serve'], env, origin);
  return {
    origin,
    async addModel(name: string, context?: number): Promise<void> {
      const settings = { seed: SEED, num_predict: LONGEST_ANSWER, num_thread: THREADS, num_ctx: context };
      const lines = Object.entries(settings).flatMap(([key, value]) => (value ? `PARAMETER ${key} ${value}` : []));
      const file = home.write('Modelfile', [`FROM ${WEIGHTS}`, ...lines].join('\n'));
      await promisify(execFile)(program, ['create', name, '--file', file], { env });
    },
  };
}
