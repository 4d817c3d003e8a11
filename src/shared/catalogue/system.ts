import { z } from 'zod';
import { family } from './operation';

const operation = family('Backups and start-up');

const backup = z.object({ name: z.string(), kind: z.string(), made_at: z.string(), bytes: z.number() });
export type Backup = z.infer<typeof backup>;

const licence = {
  /** False in a build without a public key, where nothing needs a licence. */
  required: z.boolean(),
  licensee: z.string().nullable(),
  expires_at: z.string().nullable(),
  problem: z.string().nullable(),
};

export const systemOperations = {
  list_backups: operation({
    description: 'Lists the database’s backups, newest first.',
    access: 'person',
    input: {},
    output: {
      backups: z.array(backup),
      folder: z.string(),
      free_bytes: z.number(),
      pending_restore: z.string().nullable(),
    },
  }),
  back_up_now: operation({ description: 'Makes a backup.', access: 'person', input: {}, output: { backup } }),
  restore_backup: operation({
    description: 'Halts trading, and puts a backup in place at the next start. The desktop app restarts by itself.',
    access: 'person',
    input: { name: z.string().min(1).max(300) },
    output: {},
  }),
  cancel_restore: operation({
    description: 'Calls off a restore that waits for the next start. Trading stays halted until the halt is lifted.',
    access: 'person',
    input: {},
    output: {},
  }),
  get_diagnostics: operation({
    description: 'Gives a file to attach to a bug report: versions, table sizes and the recent log, without secrets.',
    access: 'person',
    input: {},
    output: { file_name: z.string(), text: z.string() },
  }),
  get_startup: operation({
    description: 'Says whether the app starts at login. Only the desktop shell can.',
    access: 'person',
    input: {},
    output: { at_login: z.boolean(), possible: z.boolean() },
  }),
  set_startup: operation({
    description: 'Starts the app at login, or stops doing so.',
    access: 'person',
    input: { at_login: z.boolean() },
    output: {},
  }),
  get_licence: operation({
    description: 'Gets the licence, in a build that needs one.',
    access: 'person',
    input: {},
    output: licence,
  }),
  set_licence: operation({
    description: 'Checks a licence offline, and keeps it if it is valid.',
    access: 'person',
    input: { licence: z.string().trim().min(1).max(4000) },
    output: licence,
  }),
};
