import { writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Confinement, Surroundings } from './confinement';
import { usersSettings } from './users-settings';

const SIGN_IN_AND_MODEL = ['env', 'apiKeyHelper', 'awsAuthRefresh', 'awsCredentialExport', 'model', 'effortLevel'];

export async function confineClaude({ scratch }: Surroundings): Promise<Confinement> {
  const { CLAUDE_CONFIG_DIR } = process.env;
  const usersFile = join(CLAUDE_CONFIG_DIR || join(homedir(), '.claude'), 'settings.json');
  // In a file, since it may hold a key and anyone can read a command line.
  const settings = join(scratch, 'settings.json');
  await writeFile(settings, JSON.stringify(await usersSettings(usersFile, JSON.parse, SIGN_IN_AND_MODEL)));
  const options = {
    tools: [],
    settingSources: [],
    settings,
    env: { ENABLE_TOOL_SEARCH: 'false' },
    strictMcpConfig: true,
    // Otherwise "@/path" anywhere in the prompt attaches that file, with no tool and no question.
    verbatimPrompts: true,
    allowDangerouslySkipPermissions: false,
    persistSession: false,
  };
  return { env: CLAUDE_CONFIG_DIR ? { CLAUDE_CONFIG_DIR } : {}, meta: { claudeCode: { options } }, mode: 'default' };
}
