import { execFileSync, spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import type { MailServer } from '#shared/catalogue/alerts';
import { tempFolder } from '../../support/files';
import { type Served, serve, stopProcess } from '../../support/processes';
import { PYTHON } from './program';

const PASSWORD = 'pässword with spaces';
const ENCRYPTED = expect.stringMatching(/^TLSv1\.[23]$/);

const folder = tempFolder();
let app: Served;

function makeCertificate(name: string, validFor: string): void {
  const files = ['-keyout', folder.file(`${name}.key`), '-out', folder.file(`${name}.pem`)];
  const subject = ['-subj', `/CN=${name}`, '-addext', `subjectAltName=${validFor}`];
  execFileSync('openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-days', '1', ...subject, ...files], {
    stdio: 'pipe',
  });
}

beforeAll(async () => {
  makeCertificate('trusted', 'IP:127.0.0.1');
  makeCertificate('stranger', 'IP:127.0.0.1');
  app = await serve(folder.file('app.db'), {
    NODE_EXTRA_CA_CERTS: folder.file('trusted.pem'),
    COUNTERSIGN_SMTP_PASSWORD: PASSWORD,
  });
  await app.call('update_settings', { toasts: false });
});

afterAll(async () => {
  await app?.stop();
  folder.remove();
});

async function startServer({ certificate = 'trusted', password = PASSWORD } = {}) {
  const files = ['pem', 'key'].map((ending) => folder.file(`${certificate}.${ending}`));
  const script = join(import.meta.dirname, 'server.py');
  const child = spawn(PYTHON, ['-W', 'ignore', script, ...files, 'desk', password], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => stopProcess(child));
  const seen: Record<string, unknown>[] = [];
  createInterface(child.stdout).on('line', (line) => seen.push(JSON.parse(line)));
  await expect.poll(() => seen.length, { timeout: 60_000 }).toBe(1);
  const ports = seen.pop() as Record<'starttls' | 'tls' | 'plain', number>;

  const connect = (listener: keyof typeof ports, security: MailServer['security'], host = '127.0.0.1') =>
    app.call('connect_email', {
      ...{ host, port: ports[listener], security, user: 'desk' },
      ...{ from: 'desk@example.com', to: 'trader@example.com' },
    });

  /** Gives the reason for which a test message was not sent. */
  async function refusal(...settings: Parameters<typeof connect>): Promise<string> {
    await connect(...settings);
    return app.call('test_channel', { service: 'email' }).then(() => 'It was sent.', String);
  }
  return { seen, connect, refusal };
}

test.each(['starttls', 'tls'] as const)('an alert arrives over %s, after an encrypted sign-in', async (security) => {
  const { seen, connect } = await startServer();
  await connect(security, security);
  await app.call('update_alert_settings', { routes: { agent: ['email'] } });
  await app.call('emit_alert', { message: `Über 1.1000 by ${security}\n.\nBcc: other@example.com` });
  await expect.poll(() => seen.length, { timeout: 60_000 }).toBe(2);
  expect(seen).toEqual([
    { event: 'sign-in', accepted: true, encryption: ENCRYPTED },
    {
      ...{ event: 'message', encryption: ENCRYPTED, to: ['trader@example.com'] },
      subject: 'Countersign: A note from an agent',
      text: expect.stringContaining(`Über 1.1000 by ${security}\r\n> .\r\n> Bcc: other@example.com`),
    },
  ]);
});

test.each(['starttls', 'tls'] as const)('a wrong password is named over %s', async (security) => {
  const { seen, refusal } = await startServer({ password: 'another' });
  expect(await refusal(security, security)).toMatch(/refused the user name or password.*535/);
  await expect.poll(() => seen).toEqual([{ event: 'sign-in', accepted: false, encryption: ENCRYPTED }]);
});

test.each(['starttls', 'tls'] as const)('over %s, no password goes to a doubtful certificate', async (security) => {
  const stranger = await startServer({ certificate: 'stranger' });
  expect(await stranger.refusal(security, security)).toMatch(/certificate of 127.0.0.1 is not trusted.*self-signed/);
  const misnamed = await startServer();
  expect(await misnamed.refusal(security, security, 'localhost')).toMatch(/certificate of localhost is not trusted/);
  expect([...stranger.seen, ...misnamed.seen]).toEqual([]);
});

test('the wrong kind of encryption is named, and never falls back to none', async () => {
  const { seen, refusal } = await startServer();
  expect(await refusal('starttls', 'tls')).toMatch(/does not begin with TLS\. Choose STARTTLS/);
  expect(await refusal('tls', 'starttls')).toMatch(/sent no greeting\. If that is its TLS port, choose TLS/);
  expect(await refusal('plain', 'starttls')).toMatch(/did not start encryption, so nothing was sent/);
  expect(seen).toEqual([]);
});
