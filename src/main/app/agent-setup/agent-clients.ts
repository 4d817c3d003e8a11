import { join } from 'node:path';
import type { AgentClient } from '#shared/catalogue/connect';
import { AppError } from '#shared/errors';
import type { Profile } from '#shared/pipe';
import { type ConfigFormat, jsonFormat, tomlFormat } from './config-formats';

/** A configuration file, and the folder whose presence shows that this build of the client is installed. */
interface Place {
  file: string;
  sign: string;
}

export interface ClientFacts {
  name: string;
  format: ConfigFormat;
  /** `core` where the client puts every tool's schema into each prompt. */
  profile: Profile;
  /** Fields that this client wants beside the command. */
  extra?: object;
  afterwards: string;
  places: [Place, ...Place[]];
}

const inFolder = (sign: string, ...path: string[]): Place => ({ file: join(sign, ...path), sign });

function settingsFolder(home: string, env: NodeJS.ProcessEnv, platform: NodeJS.Platform): string {
  if (platform === 'win32') return env.APPDATA || join(home, 'AppData', 'Roaming');
  if (platform === 'darwin') return join(home, 'Library', 'Application Support');
  return env.XDG_CONFIG_HOME || join(home, '.config');
}

export function agentClients(env: NodeJS.ProcessEnv, platform: NodeJS.Platform): Record<AgentClient, ClientFacts> {
  const homeVariable = platform === 'win32' ? 'USERPROFILE' : 'HOME';
  const home = env[homeVariable];
  if (!home) throw new AppError('conflict', `${homeVariable} is not set, so the clients’ files cannot be found.`);
  const settings = settingsFolder(home, env, platform);
  const desktopFile = 'claude_desktop_config.json';
  const storePackage = join(env.LOCALAPPDATA || join(home, 'AppData', 'Local'), 'Packages', 'Claude_pzs8sxrjxfjjc');
  const storeBuild = inFolder(storePackage, 'LocalCache', 'Roaming', 'Claude', desktopFile);

  return {
    'claude-desktop': {
      name: 'Claude Desktop',
      format: jsonFormat('mcpServers'),
      profile: 'core',
      afterwards: 'Quit Claude Desktop from its tray or menu, then open it again.',
      places: [inFolder(join(settings, 'Claude'), desktopFile), ...(platform === 'win32' ? [storeBuild] : [])],
    },
    'claude-code': {
      name: 'Claude Code',
      format: jsonFormat('mcpServers'),
      profile: 'all',
      extra: { type: 'stdio' },
      afterwards: 'Start a new Claude Code session. /mcp lists the server.',
      places: [
        {
          file: join(env.CLAUDE_CONFIG_DIR || home, '.claude.json'),
          sign: env.CLAUDE_CONFIG_DIR || join(home, '.claude'),
        },
      ],
    },
    codex: {
      name: 'Codex',
      format: tomlFormat,
      profile: 'core',
      afterwards: 'Start a new Codex session. /mcp lists the server.',
      places: [inFolder(env.CODEX_HOME || join(home, '.codex'), 'config.toml')],
    },
    gemini: {
      name: 'Gemini CLI',
      format: jsonFormat('mcpServers', { comments: true }),
      profile: 'core',
      afterwards: 'Start Gemini CLI in a folder that you trust: elsewhere it starts no server. /mcp lists the server.',
      places: [inFolder(join(env.GEMINI_CLI_HOME || home, '.gemini'), 'settings.json')],
    },
    cursor: {
      name: 'Cursor',
      format: jsonFormat('mcpServers', { comments: true, trailingCommas: true }),
      profile: 'core',
      afterwards: 'Restart Cursor, and check that the server is switched on in its MCP settings.',
      places: [inFolder(join(home, '.cursor'), 'mcp.json')],
    },
    vscode: {
      name: 'VS Code',
      format: jsonFormat('servers', { comments: true, trailingCommas: true }),
      profile: 'core',
      extra: { type: 'stdio' },
      afterwards: 'Run “MCP: List Servers” in VS Code, and start countersign.',
      places: [inFolder(join(settings, 'Code', 'User'), 'mcp.json')],
    },
  };
}
