import { existsSync } from 'node:fs';
import { link, symlink, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { parse, stringify } from 'smol-toml';
import { CONFINED_AGENTS } from '#shared/local-agents';
import type { Confinement, Surroundings } from './confinement';
import { usersSettings } from './users-settings';

const SIGN_IN_AND_MODEL = [
  'model',
  'model_provider',
  'model_providers',
  'model_reasoning_effort',
  'openai_base_url',
  'chatgpt_base_url',
];

const FEATURES_OFF = [
  'shell_tool',
  'unified_exec',
  'shell_snapshot',
  'view_image',
  'image_generation',
  'browser_use',
  'computer_use',
  'apps',
  'plugins',
  'tool_suggest',
  'skill_search',
  'hooks',
  'multi_agent',
  'goals',
  'sleep_tool',
];

const CONFINED = {
  sandbox_mode: 'read-only',
  web_search: 'disabled',
  features: Object.fromEntries(FEATURES_OFF.map((feature) => [feature, false])),
  tools: { update_plan: { enabled: false }, experimental_request_user_input: { enabled: false } },
  agents: { enabled: false },
  skills: { include_instructions: false, bundled: { enabled: false } },
};

/** Some tools come with the model, and no setting removes them: patches, scripts and other agents among them. */
const WITHOUT_TOOLS = {
  shell_type: 'disabled',
  apply_patch_tool_type: null,
  tool_mode: 'direct',
  multi_agent_version: null,
  supports_search_tool: false,
  experimental_supported_tools: [],
};

function catalogueWithoutTools(printed: string): string {
  try {
    const models = JSON.parse(printed).models.map((model: object) => ({ ...model, ...WITHOUT_TOOLS }));
    return JSON.stringify({ models });
  } catch {
    throw new Error(`It did not list its models. For Codex, the command is: ${CONFINED_AGENTS.codex.command}`);
  }
}

/**
 * Codex gets a home of its own. Settings for one session would not do: the adapter shows the prompt to a second
 * thread, for a title, which has the home's tools. It also drops our server if the home has one of the same name.
 */
export async function confineCodex({ scratch, outputOf }: Surroundings): Promise<Confinement> {
  const usersHome = process.env.CODEX_HOME || join(homedir(), '.codex');
  const users = await usersSettings(join(usersHome, 'config.toml'), parse, SIGN_IN_AND_MODEL);
  const configure = (more = {}) =>
    writeFile(join(scratch, 'config.toml'), stringify({ ...users, ...CONFINED, ...more }));
  await configure();
  // Linked, since Codex renews its token in this file and the old one then stops working. Windows restricts symlinks.
  const signIn = join(usersHome, 'auth.json');
  if (existsSync(signIn)) await (process.platform === 'win32' ? link : symlink)(signIn, join(scratch, 'auth.json'));

  // With no machine to work on, a tool that a later version adds has no files or shell either.
  const env = { CODEX_HOME: scratch, CODEX_EXEC_SERVER_URL: 'none' };
  const catalogue = join(scratch, 'models.json');
  await writeFile(catalogue, catalogueWithoutTools(await outputOf(['cli', 'debug', 'models'], env)));
  await configure({ model_catalog_json: catalogue });
  return { env, mode: 'read-only' };
}
