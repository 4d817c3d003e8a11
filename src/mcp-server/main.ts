import { existsSync, readFileSync, watchFile } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { messageOf } from '#shared/errors';
import { authoringSignPath, OWN_RELAY, PROFILES, type Profile, toolFileName } from '#shared/pipe';
import { createAppLink } from './app-link';
import { databasePathFrom } from './database-path';
import { createMcpServer } from './server';
import { createStdioTransport } from './stdio';

const WATCH_EVERY_MS = 1000;

function profileFrom(args: string[]): Profile {
  const { values } = parseArgs({ args, options: { profile: { type: 'string', default: 'all' } } });
  const profile = PROFILES.find((name) => name === values.profile.toLowerCase());
  if (!profile) throw new Error(`There is no profile "${values.profile}".`);
  return profile;
}

async function relay(profile: Profile): Promise<void> {
  const mainDir = import.meta.dirname;
  const databasePath = databasePathFrom(process.env);
  const authoringSign = authoringSignPath(databasePath);
  const clientName = (): string => server.getClientVersion()?.name ?? '';
  const app = createAppLink({ databasePath, mainDir, profile, mayStartApp: !process.env[OWN_RELAY], clientName });
  const server = createMcpServer({
    docsDir: join(mainDir, '../../docs'),
    tools: () => JSON.parse(readFileSync(join(mainDir, toolFileName(profile, existsSync(authoringSign))), 'utf8')),
    call: async (...call) => (await app.open()).call(...call),
    isRunning: app.announce,
  });

  server.oninitialized = () => {
    void app.announce();
    watchFile(authoringSign, { interval: WATCH_EVERY_MS, persistent: false }, (now, before) => {
      if (now.isFile() !== before.isFile()) void server.sendToolListChanged();
    });
  };

  // Exiting closes the pipe, which is how the app learns that this caller will never hear an answer.
  const exit = () => setImmediate(() => process.stdout.write('', () => process.exit()));
  await server.connect(createStdioTransport(exit));
}

try {
  void relay(profileFrom(process.argv.slice(2)));
} catch (error) {
  console.error(`${messageOf(error)}\nUsage: countersign mcp [--profile ${PROFILES.join('|')}]`);
  process.exit(2);
}
