export interface Keyring {
  get(account: string): Promise<string | null>;
  set(account: string, value: string): Promise<void>;
  remove(account: string): Promise<unknown>;
}

async function entry(account: string) {
  const { AsyncEntry } = await import('@napi-rs/keyring');
  // Left to choose, the library falls back to the kernel's keyring, which forgets everything at a reboot.
  return new AsyncEntry('Countersign', account, { linux: { store: 'secret-service' } });
}

/** Windows Credential Manager, the macOS Keychain, or a Linux desktop's Secret Service. */
export const osKeyring: Keyring = {
  get: async (account) => (await entry(account)).getPassword(),
  set: async (account, value) => (await entry(account)).setPassword(value),
  remove: async (account) => (await entry(account)).deleteCredential(),
};
