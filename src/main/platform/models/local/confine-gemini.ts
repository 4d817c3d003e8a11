import { randomUUID } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Confinement, type Surroundings, TOOL_SERVER_NAME } from './confinement';

/** Its list of allowed tools takes no wildcard under this protocol, and it shortens long names. */
function nameInGemini(tool: string): string {
  const name = `mcp_${TOOL_SERVER_NAME}_${tool}`;
  return name.length > 63 ? `${name.slice(0, 30)}...${name.slice(-30)}` : name;
}

/** Gemini CLI starts no server in a folder that it does not trust. A trusted folder's settings outrank the user's. */
export async function confineGemini({ cwd, toolNames }: Surroundings): Promise<Confinement> {
  const settings = {
    tools: { core: toolNames.map(nameInGemini), discoveryCommand: '', callCommand: '' },
    hooksConfig: { enabled: false },
    skills: { enabled: false },
    experimental: { enableAgents: false },
  };
  await mkdir(join(cwd, '.gemini'));
  await writeFile(join(cwd, '.gemini', 'settings.json'), JSON.stringify(settings));
  const { GEMINI_CLI_HOME } = process.env;
  // An empty list would allow every server, and the user may have one by our name.
  const server = toolNames.length > 0 ? TOOL_SERVER_NAME : randomUUID();
  return {
    args: ['--extensions', 'none', '--allowed-mcp-server-names', server],
    env: { GEMINI_CLI_TRUST_WORKSPACE: 'true', ...(GEMINI_CLI_HOME && { GEMINI_CLI_HOME }) },
    mode: 'default',
  };
}
