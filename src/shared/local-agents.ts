import { parseArgsStringToArgv } from 'string-argv';

/**
 * The local agents whose own tools the app can switch off. `version` is the one that the tests confine: an older one
 * may ignore the switches. `names` are the package's name and its command's, and `calledItself` is from its handshake.
 */
export const CONFINED_AGENTS = {
  claude: {
    label: 'Claude Code',
    names: ['claude-agent-acp'],
    calledItself: '@agentclientprotocol/claude-agent-acp',
    version: '0.117.1',
    command: 'npx -y @agentclientprotocol/claude-agent-acp@0.117.1',
  },
  codex: {
    label: 'Codex',
    names: ['codex-acp'],
    calledItself: '@agentclientprotocol/codex-acp',
    version: '2.13.0',
    command: 'npx -y @agentclientprotocol/codex-acp@2.13.0',
  },
  gemini: {
    label: 'Gemini CLI',
    names: ['gemini', 'gemini-cli'],
    calledItself: 'gemini-cli',
    version: '0.72.0',
    command: 'npx -y @google/gemini-cli@0.72.0 --acp',
  },
} as const;

export type ConfinedAgent = keyof typeof CONFINED_AGENTS;

/** These hand their arguments and their environment on unchanged. A shell, a container or a script may not. */
const LAUNCHERS = ['node', 'npx'];

const nameOf = (path = '') => path.replace(/^.*[/\\]/, '').replace(/(@[^@]+|\.(cmd|exe|js))$/i, '');

/** The agent that a command line starts directly. The program's handshake must then bear this out. */
export function confinedAgentOf(command: string): ConfinedAgent | undefined {
  const [first, second] = parseArgsStringToArgv(command).filter((word) => word !== '-y' && word !== '--yes');
  const name = nameOf(LAUNCHERS.includes(nameOf(first)) ? second : first);
  const agents = Object.keys(CONFINED_AGENTS) as ConfinedAgent[];
  return agents.find((agent) => CONFINED_AGENTS[agent].names.some((known) => known === name));
}

export const isUnconfined = ({ kind, command }: { kind: string; command: string | null }): boolean =>
  kind === 'local' && !confinedAgentOf(command ?? '');

export const UNCONFINED =
  'Countersign cannot switch off this program’s own tools, so it may read your files or run commands without asking. ' +
  'It can drive only the Copilot, while you watch.';
