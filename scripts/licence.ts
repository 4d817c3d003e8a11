// For those who distribute a build: makes a key pair, and issues licences with it.
import { generateKeyPairSync } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { program } from 'commander';
import { issueLicence } from '../src/main/app/maintenance/licence-text';

program
  .command('keys')
  .argument('<private-key-file>')
  .action((file: string) => {
    const { publicKey, privateKey } = generateKeyPairSync('ed25519');
    writeFileSync(file, privateKey.export({ type: 'pkcs8', format: 'pem' }), { flag: 'wx', mode: 0o600 });
    console.log(`MAIN_VITE_LICENCE_KEY=${publicKey.export({ format: 'jwk' }).x}`);
  });

program
  .command('issue')
  .argument('<private-key-file>')
  .argument('<licensee>')
  .argument('[last-day]', 'as 2030-12-31; without it the licence never ends')
  .action((file: string, licensee: string, lastDay?: string) =>
    console.log(issueLicence({ licensee, expires_at: lastDay ?? null }, readFileSync(file, 'utf8'))),
  );

program.parse();
