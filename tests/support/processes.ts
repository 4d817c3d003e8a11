import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { JsonSchemaValidator, jsonSchemaValidator } from '@modelcontextprotocol/sdk/validation';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import type { Arguments, OperationName, Output } from '#shared/catalogue';
import { homeVariables } from './home';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const COMMAND = `${ROOT}bin/countersign.js`;

export type Call = <Name extends OperationName>(name: Name, input: Arguments<Name>) => Promise<Output<Name>>;

/** With no display, so that a test opens no window and no toast on the developer's desktop. */
export function environmentFor(databasePath: string): Record<string, string> {
  const { DISPLAY: _x11, WAYLAND_DISPLAY: _wayland, DBUS_SESSION_BUS_ADDRESS: _bus, ...env } = process.env;
  return {
    ...(env as Record<string, string>),
    ...homeVariables(dirname(databasePath)),
    COUNTERSIGN_DB_PATH: databasePath,
    COUNTERSIGN_OFFLINE: '1',
    COUNTERSIGN_KEYRING: 'off',
  };
}

export const runCommand = (databasePath: string, ...args: string[]) =>
  new Promise<{ code: number; stdout: string; stderr: string }>((resolve) => {
    execFile(process.execPath, [COMMAND, ...args], { env: environmentFor(databasePath) }, (error, stdout, stderr) =>
      resolve({ code: Number(error?.code ?? 0), stdout, stderr }),
    );
  });

export async function stopProcess(child: ChildProcess, signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.kill(signal);
  await once(child, 'exit');
}

export type Served = Awaited<ReturnType<typeof serve>>;

/** The built app, headless. `call` goes over HTTP with the trader's token. */
export async function serve(databasePath: string, env: Record<string, string> = {}) {
  const child = spawn(process.execPath, [COMMAND, 'serve', '--port', '0'], {
    env: { ...environmentFor(databasePath), ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const { value: line = '' } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
  const [url, origin, token] = /(http:\/\/127\.0\.0\.1:\d+)\/#token=(\S+)/.exec(line) ?? [];
  if (!url || !origin || !token) throw new Error(`serve printed "${line}"`);

  const post = (name: string, body: string) =>
    fetch(`${origin}/api/${name}`, { method: 'POST', headers: { Authorization: `Bearer ${token}` }, body });
  const call: Call = async (name, input) => {
    const response = await post(name, JSON.stringify(input));
    const body = await response.json();
    if (!response.ok) throw new Error(`${body.error.code}: ${body.error.message}`);
    return body;
  };
  return { child, url, origin, token, post, call, stop: (signal?: NodeJS.Signals) => stopProcess(child, signal) };
}

/** The SDK's own validator, but compiling a tool's schema at its first result: most tests call a few of the tools. */
function validatorOnDemand(): jsonSchemaValidator {
  const ajv = new AjvJsonSchemaValidator();
  return {
    getValidator<T>(schema: Parameters<typeof ajv.getValidator>[0]): JsonSchemaValidator<T> {
      return (result) => ajv.getValidator<T>(schema)(result);
    },
  };
}

export type Agent = Awaited<ReturnType<typeof connectAgent>>;

/** The SDK's client on the built stdio server. */
export async function connectAgent(databasePath: string, { profile = 'all', name = 'Claude', capabilities = {} } = {}) {
  const client = new Client({ name, version: '1' }, { capabilities, jsonSchemaValidator: validatorOnDemand() });
  const args = [COMMAND, 'mcp', '--profile', profile];
  const transport = new StdioClientTransport({ command: process.execPath, args, env: environmentFor(databasePath) });
  await client.connect(transport);
  // Listing makes the client check every later result against the tool's output schema.
  const { tools } = await client.listTools();
  const call: Call = async (tool, input) => {
    const result = await client.callTool({ name: tool, arguments: input });
    if (result.isError) throw new Error((result.content as { text: string }[])[0]?.text);
    return result.structuredContent as never;
  };
  return { client, tools, call, pid: transport.pid as number, close: () => client.close() };
}

/** Starts a live EURUSD session on the simulated market, and gives the arguments of a small, valid entry. */
export async function smallEntry(call: Call, name = 'London open'): Promise<Arguments<'execute_trade'>> {
  const { session } = await call('create_external_session', { name, symbol: 'EURUSD', mode: 'live' });
  await call('start_session', { session_id: session.id });
  const { ask } = await call('get_quote', { symbol: 'EURUSD' });
  return {
    session_id: session.id,
    side: 'buy',
    volume: 0.5,
    stop_loss: Number((ask - 0.005).toFixed(5)),
    take_profit: Number((ask + 0.008).toFixed(5)),
    reasoning: 'H4 is in an uptrend, and M15 has just reclaimed the Asian high after a shallow pullback.',
  };
}
