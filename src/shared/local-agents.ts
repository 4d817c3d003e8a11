/**
 * The local agents whose own tools the app can switch off. `version` is the one that the tests confine: an older one
 * may ignore the switches. `program` is the package's name and its command's, and `calledItself` is from its handshake.
 */
export const CONFINED_AGENTS = {
  claude: {
    label: 'Claude Code',
    program: /(^|[\s/\\"'])claude-agent-acp([\s/\\"'@.]|$)/,
    calledItself: '@agentclientprotocol/claude-agent-acp',
    version: '0.117.1',
    command: 'npx -y @agentclientprotocol/claude-agent-acp@0.117.1',
  },
  codex: {
    label: 'Codex',
    program: /(^|[\s/\\"'])codex-acp([\s/\\"'@.]|$)/,
    calledItself: '@agentclientprotocol/codex-acp',
    version: '2.13.0',
    command: 'npx -y @agentclientprotocol/codex-acp@2.13.0',
  },
  gemini: {
    label: 'Gemini CLI',
    program: /(^|[\s/\\"'])gemini(-cli(@\S+)?|\.\w+)?["']?(\s|$)/,
    calledItself: 'gemini-cli',
    version: '0.72.0',
    command: 'npx -y @google/gemini-cli@0.72.0 --acp',
  },
} as const;

export type ConfinedAgent = keyof typeof CONFINED_AGENTS;

/** The agent that a command line names. The program's handshake must then bear this out. */
export const confinedAgentOf = (command: string): ConfinedAgent | undefined =>
  (Object.keys(CONFINED_AGENTS) as ConfinedAgent[]).find((agent) => CONFINED_AGENTS[agent].program.test(command));

export const isUnconfined = ({ kind, command }: { kind: string; command: string | null }): boolean =>
  kind === 'local' && !confinedAgentOf(command ?? '');

export const UNCONFINED =
  'Countersign cannot switch off this program’s own tools, so it may read your files or run commands without asking. ' +
  'It can drive only the Copilot, while you watch.';
