import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { version } from '../../package.json';
import { AppError, messageOf } from '../shared/errors';
import { PROFILES, type Profile } from '../shared/pipe';
import { createAppLink } from './app-link';
import { databasePathFrom } from './database-path';
import { toolResult } from './results';

const INSTRUCTIONS =
  'Countersign lets you study markets and propose trades. The app enforces the trader’s limits, and the trader ' +
  'approves each live order. Call get_briefing first.';

function profileFrom(args: string[]): Profile {
  const { values } = parseArgs({ args, options: { profile: { type: 'string', default: 'all' } } });
  const profile = PROFILES.find((name) => name === values.profile.toLowerCase());
  if (!profile) throw new Error(`There is no profile "${values.profile}".`);
  return profile;
}

async function relay(profile: Profile): Promise<void> {
  const mainDir = import.meta.dirname;
  const server = new Server(
    { name: 'countersign', version },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  const clientName = () => server.getClientVersion()?.name ?? '';
  const app = createAppLink({ databasePath: databasePathFrom(process.env), mainDir, profile, clientName });

  server.oninitialized = app.announce;
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: JSON.parse(readFileSync(join(mainDir, `tools-${profile}.json`), 'utf8')),
  }));
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal }) => {
    try {
      return toolResult(await (await app.open()).call(params.name, params.arguments, signal));
    } catch (error) {
      return toolResult({
        error: { code: error instanceof AppError ? error.code : 'internal', message: messageOf(error) },
      });
    }
  });

  // Exiting closes the pipe, which is how the app learns that this caller will never hear an answer.
  process.stdin.on('end', () => setImmediate(() => process.stdout.write('', () => process.exit())));
  await server.connect(new StdioServerTransport());
}

try {
  void relay(profileFrom(process.argv.slice(2)));
} catch (error) {
  console.error(`${messageOf(error)}\nUsage: countersign mcp [--profile ${PROFILES.join('|')}]`);
  process.exit(2);
}
