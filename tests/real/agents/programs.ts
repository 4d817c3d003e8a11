import { join } from 'node:path';
import { npmFolder } from '../cache';

export const PINNED = {
  claude: `@anthropic-ai/claude-code-linux-${process.arch}@2.1.358`,
  codex: '@openai/codex@0.177.3',
  gemini: '@google/gemini-cli@0.72.0',
  'claude-agent-acp': '@agentclientprotocol/claude-agent-acp@0.117.1',
  'codex-acp': '@agentclientprotocol/codex-acp@2.13.0',
};

export type Program = keyof typeof PINNED;

/** Claude Code's main package only copies this file into place, with an install script. */
export const pathOf = (program: Program) =>
  join(
    npmFolder(PINNED[program]),
    'node_modules',
    program === 'claude' ? `@anthropic-ai/claude-code-linux-${process.arch}` : '.bin',
    program,
  );
