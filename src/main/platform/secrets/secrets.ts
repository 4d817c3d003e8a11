import { AppError, messageOf } from '#shared/errors';
import { storedValue } from '../db/stored-value';
import type { Uses } from '../events/foundation';
import { osKeyring } from '../runtime/keyring';

/** Where one secret is looked for: under `name` in the keyring, and then in each environment variable. */
export interface SecretName {
  name: string;
  variables: readonly string[];
}

/** Local servers accept any key, so people give them one like "x", which must not be blanked out of every text. */
const SHORTEST_REDACTED = 8;

export type Secrets = ReturnType<typeof createSecrets>;

/**
 * Keys and tokens. The database holds only the name of each keyring entry, so the keyring is never opened
 * for a secret that was not saved, and two databases never share one.
 */
export function createSecrets({ db, newId, env, keyring = osKeyring }: Uses<'db' | 'newId' | 'env' | 'keyring'>) {
  const entries = storedValue<Record<string, string>>(db, 'keyring_entries', {});
  const cached = new Map<string, string>();
  const seen = new Set<string>();

  async function inKeyring<T>({ variables }: SecretName, work: () => Promise<T>): Promise<T> {
    try {
      if (env.COUNTERSIGN_KEYRING === 'off') throw new Error('COUNTERSIGN_KEYRING is off');
      return await work();
    } catch (error) {
      const instead = variables[0] ? `Set the environment variable ${variables[0]}` : 'Use an environment variable';
      throw new AppError(
        'unavailable',
        `No system keyring can be reached (${redact(messageOf(error))}), and secrets are never written to a file. ` +
          `${instead} and restart Countersign, or unlock the keyring.`,
      );
    }
  }

  const fromEnvironment = ({ variables }: SecretName) => variables.map((name) => env[name]?.trim()).find(Boolean);

  async function saved(secret: SecretName): Promise<string | null> {
    const entry = entries.get()[secret.name];
    if (!entry) return null;
    const value = cached.get(entry) ?? (await inKeyring(secret, () => keyring.get(entry)));
    if (value) cached.set(entry, value);
    return value;
  }

  /** Blanks every secret that this run has handled. Pass any text from a remote service through it. */
  function redact(text: string): string {
    let clean = text;
    for (const value of seen) if (value.length >= SHORTEST_REDACTED) clean = clean.replaceAll(value, '[secret]');
    return clean;
  }

  return {
    redact,

    sourceOf(secret: SecretName): 'keyring' | 'environment' | null {
      if (entries.get()[secret.name]) return 'keyring';
      return fromEnvironment(secret) ? 'environment' : null;
    },

    async get(secret: SecretName): Promise<string | null> {
      const found = await saved(secret).catch((error: unknown) => fromEnvironment(secret) ?? Promise.reject(error));
      const value = found ?? fromEnvironment(secret) ?? null;
      if (value) seen.add(value);
      return value;
    },

    async set(secret: SecretName, value: string): Promise<void> {
      seen.add(value);
      const entry = entries.get()[secret.name] ?? newId(secret.name);
      await inKeyring(secret, () => keyring.set(entry, value));
      cached.set(entry, value);
      entries.set({ ...entries.get(), [secret.name]: entry });
    },

    async remove(secret: SecretName): Promise<void> {
      const entry = entries.get()[secret.name];
      if (!entry) return;
      await inKeyring(secret, () => keyring.remove(entry));
      cached.delete(entry);
      entries.set(Object.fromEntries(Object.entries(entries.get()).filter(([name]) => name !== secret.name)));
    },
  };
}
