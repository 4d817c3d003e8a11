import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import type { Command } from '#shared/catalogue/orientation';
import { type InstanceCard, instanceCardPath } from '#shared/pipe';
import { files } from '../../../package.json';
import { type Call, ROOT } from '../../support/processes';
import { DEPENDENCIES } from './programs';
import { HOME, NODE, type Windows } from './wine';

export const INSTALL_DIR = `${HOME}\\AppData\\Roaming\\npm\\node_modules\\countersign`;
export const DATABASE = `${HOME}\\.countersign\\countersign.db`;
/** The launcher is passed by, since it asks for Node 24. */
const COUNTERSIGN = [NODE, `${INSTALL_DIR}\\out\\main\\cli.js`];
const PATIENCE_MS = 10 * 60_000;

export type InstalledApp = ReturnType<typeof installApp>;

/** Puts the package's files where `npm install --global` would. */
export function installApp(windows: Windows) {
  const folder = windows.file(INSTALL_DIR);
  for (const name of [...files, 'package.json']) cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  symlinkSync(join(DEPENDENCIES, 'node_modules'), join(folder, 'node_modules'));

  return {
    command: (...args: string[]) => windows.run([...COUNTERSIGN, ...args]),

    card: (): InstanceCard => JSON.parse(readFileSync(windows.file(instanceCardPath(DATABASE)), 'utf8')),

    /** Starts the app, or joins one that a relay started. `call` is the trader's, over HTTP. */
    async serve(variables: Record<string, string> = {}) {
      const { pid, stdout, ended } = await windows.start([...COUNTERSIGN, 'serve', '--port', '0'], variables);
      const { value: line = '' } = await createInterface(stdout)[Symbol.asyncIterator]().next();
      const [, origin, token] = /(http:\/\/127\.0\.0\.1:\d+)\/#token=(\S+)/.exec(line) ?? [];
      if (!origin) throw new Error(`serve failed: ${(await ended).stderr}`);
      const call: Call = async (name, input) => {
        // A kept connection can be closed under a slow test just as it is used again.
        const headers = { Authorization: `Bearer ${token}`, Connection: 'close' };
        const response = await fetch(`${origin}/api/${name}`, { method: 'POST', headers, body: JSON.stringify(input) });
        const body = await response.json();
        if (!response.ok) throw new Error(body.error.message);
        return body;
      };
      return { origin, call, kill: () => windows.killTree(pid).then(() => ended) };
    },

    /** The SDK's client, on the relay that an agent's configuration starts. */
    async connectAgent({ command, args, env }: Command) {
      const { pid, stdin, stdout, ended } = await windows.start([command, ...args], env);
      const client = new Client({ name: 'Codex', version: '1' });
      // The SDK's transport over two given streams. It is the same in both directions.
      await client.connect(new StdioServerTransport(stdout, stdin), { timeout: PATIENCE_MS });
      const call: Call = async (name, input) => {
        const result = await client.callTool({ name, arguments: input }, undefined, { timeout: PATIENCE_MS });
        if (result.isError) throw new Error((result.content as { text: string }[])[0]?.text);
        return result.structuredContent as never;
      };
      return { call, killWithDescendants: () => windows.killTree(pid).then(() => ended) };
    },
  };
}

/** Waits for a job, however slow the machine. */
export async function endOf(call: Call, job_id: string) {
  for (;;) {
    const { job } = await call('get_job', { job_id, wait_seconds: 20 });
    if (job.state !== 'running') return job;
  }
}
