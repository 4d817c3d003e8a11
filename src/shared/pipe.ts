import type { Outcome } from './errors';

/** Raised whenever a message changes shape, so that an old relay and a new app refuse each other. */
export const PIPE_VERSION = 1;

export const MAX_CALL_BYTES = 1024 * 1024;

/** The environment variable that is set for a relay which the app itself starts. */
export const OWN_RELAY = 'COUNTERSIGN_OWN_RELAY';

export const PROFILES = ['all', 'core', 'read'] as const;
export type Profile = (typeof PROFILES)[number];

/** What the running app writes beside its database, readable by its user alone. */
export interface InstanceCard {
  pid: number;
  socket: string;
  secret: string;
}

export const instanceCardPath = (databasePath: string): string => `${databasePath}.instance.json`;

/** Exists while the trader has authoring switched on. */
export const authoringSignPath = (databasePath: string): string => `${databasePath}.authoring`;

export const toolFileName = (profile: Profile, authoring: boolean): string =>
  `tools-${profile}${authoring ? '-authoring' : ''}.json`;

/** `command` is the `countersign` command line; the others are MCP profiles. */
export type PipeRole = Profile | 'command';

export type PipeRequest =
  | { type: 'hello'; id: number; version: number; secret: string; role: PipeRole; client: string }
  | { type: 'call'; id: number; operation: string; input: unknown; canConfirm?: boolean }
  | { type: 'answer'; id: number; confirmed: boolean }
  | { type: 'cancel'; id: number }
  | { type: 'show'; id: number; port?: number };

/** A `question` comes in the middle of a call, and takes an `answer` with the call's id. */
export type PipeReply = { id: number } & (Outcome | { question: string });

/** The answer to `show`: the address of the browser UI, or null when the app raised its own window. */
export interface Shown {
  url: string | null;
  background: boolean;
}
