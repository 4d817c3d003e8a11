import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { Actor } from '#shared/actor';
import type { Handlers } from '#shared/catalogue';
import { AGENT_CLIENTS, type AgentClient, type ConfigFileView } from '#shared/catalogue/connect';
import { type Command, commandSchema } from '#shared/catalogue/orientation';
import { toolsOf } from '#shared/catalogue/tools';
import { AppError, messageOf } from '#shared/errors';
import { PROFILES, type Profile } from '#shared/pipe';
import type { Uses } from '../../platform/events/foundation';
import { agentClients, type ClientFacts } from './agent-clients';
import { readConfig, replaceConfig } from './config-files';

const BYTES_PER_TOKEN = 4;

interface Needs extends Uses<'changes' | 'env' | 'mcpServer'> {
  platform: NodeJS.Platform;
}

/** What a client puts into its model's prompt. */
function costOf(profile: Profile) {
  const tools = toolsOf(profile).map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  const tokens = Math.round(Buffer.byteLength(JSON.stringify(tools)) / BYTES_PER_TOKEN);
  return { profile, tools: tools.length, tokens };
}

const installedPlaces = ({ places }: ClientFacts) =>
  places.filter(({ file, sign }) => existsSync(sign) || existsSync(file));

/** Every build of the client that is installed, or where its usual build will look. */
function filesOf(client: ClientFacts): string[] {
  const installed = installedPlaces(client);
  return (installed.length > 0 ? installed : [client.places[0]]).map(({ file }) => file);
}

/** Cloned, because the parsers make objects without a prototype. */
const same = (a: unknown, b: unknown) => isDeepStrictEqual(structuredClone(a), structuredClone(b));

const firstLineOf = (error: unknown) => messageOf(error).split('\n')[0] ?? '';

export function connectHandlers({
  changes,
  env,
  platform,
  mcpServer,
}: Needs): Handlers<'get_agent_setup' | 'add_to_agent' | 'remove_from_agent'> {
  let costs: ReturnType<typeof costOf>[] | undefined;

  const commandFor = (profile: Profile): Command => ({ ...mcpServer, args: [...mcpServer.args, '--profile', profile] });

  /** What the trader added to our entry, such as a timeout or a variable, is kept. */
  function entryFor(client: ClientFacts, profile: Profile, earlier?: unknown) {
    const kept = z.looseObject({ env: commandSchema.shape.env.optional() }).safeParse(earlier).data;
    return { ...kept, ...client.extra, ...commandFor(profile), env: { ...kept?.env, ...mcpServer.env } };
  }

  function fileView(client: ClientFacts, path: string): ConfigFileView {
    try {
      const entry = client.format.entryIn(readConfig(path));
      if (entry === undefined) return { path, state: 'absent', profile: null, problem: null };
      const profile = PROFILES.find((one) => same(entry, entryFor(client, one, entry)));
      return { path, state: profile ? 'current' : 'outdated', profile: profile ?? null, problem: null };
    } catch (error) {
      return { path, state: 'unreadable', profile: null, problem: firstLineOf(error) };
    }
  }

  function editOf(client: ClientFacts, path: string, profile: Profile | null) {
    try {
      const before = readConfig(path);
      const earlier = client.format.entryIn(before);
      const entry = profile ? entryFor(client, profile, earlier) : undefined;
      return same(earlier, entry) ? [] : [{ path, text: client.format.withEntry(before, entry) }];
    } catch (error) {
      throw new AppError(
        'bad_file',
        `${path} cannot be merged: ${firstLineOf(error)}. Nothing was changed. Repair it, or edit it by hand.`,
      );
    }
  }

  /** Every file is parsed before any is written. */
  function configure(actor: Actor, id: AgentClient, profile: Profile | null) {
    const client = agentClients(env, platform)[id];
    const edits = filesOf(client).flatMap((path) => editOf(client, path, profile));
    const changed = edits.map(({ path, text }) => ({ path, backup: replaceConfig(path, text) }));
    if (changed.length > 0) changes.record(actor, 'client.configured', id, { profile, changed });
    return { changed };
  }

  function setupOf(id: AgentClient) {
    const client = agentClients(env, platform)[id];
    const written = (profile: Profile) => client.format.withEntry('', entryFor(client, profile));
    return {
      id,
      name: client.name,
      installed: installedPlaces(client).length > 0,
      recommended_profile: client.profile,
      afterwards: client.afterwards,
      files: filesOf(client).map((path) => fileView(client, path)),
      configurations: { all: written('all'), core: written('core'), read: written('read') },
    };
  }

  return {
    get_agent_setup() {
      costs ??= PROFILES.map(costOf);
      return { clients: AGENT_CLIENTS.map(setupOf), profiles: costs };
    },
    add_to_agent: ({ client, profile }, { actor }) => configure(actor, client, profile),
    remove_from_agent: ({ client }, { actor }) => configure(actor, client, null),
  };
}
