import { Socket } from 'node:net';
import type { MailServer } from '#shared/catalogue/alerts';
import { AppError } from '#shared/errors';
import type { Secrets } from '../../../platform/secrets/secrets';
import { type Notice, oneLine, plain, QUOTE_LABEL } from '../notice';
import type { SignedValue } from '../signed-value';
import { type Courier, checkReachable, isLoopback, Refusal, SEND_TIMEOUT_MS } from './courier';
import { mailFailure } from './mail-failures';

const PASSWORD = { name: 'smtp', variables: ['COUNTERSIGN_SMTP_PASSWORD'] };
/** Shorter than the socket's, so that silence on a TLS port is told from a connection that broke. */
const GREETING_TIMEOUT_MS = 15_000;

function textOf({ body, quoted }: Notice): string {
  const quote = quoted ? `\n\n${QUOTE_LABEL}\n${plain(quoted, 5000).replace(/^/gm, '> ')}` : '';
  return plain(body, 10_000) + quote;
}

interface Needs {
  secrets: Secrets;
  env: NodeJS.ProcessEnv;
  /** Signed, or an edit of the database could send the password to another host. */
  server: SignedValue<MailServer>;
}

export function createEmail({ secrets, env, server }: Needs) {
  const courier: Courier = {
    paceMs: 5000,
    isSetUp: () => server.get() !== null,

    async send(notice, signal) {
      const settings = server.get();
      if (!settings) throw new Refusal('No mail server is set up.');
      const { host, port, security, user, from, to } = settings;
      checkReachable(env, host);
      const { createTransport } = await import('nodemailer');
      const socket = new Socket();
      const hangUp = () => socket.destroy(new Error('The app is closing.'));
      const transport = createTransport({
        ...{ host, port, socket },
        secure: security === 'tls',
        requireTLS: security === 'starttls',
        ignoreTLS: security === 'none',
        ...(user && { auth: { user, pass: (await secrets.get(PASSWORD)) ?? '' } }),
        connectionTimeout: SEND_TIMEOUT_MS,
        greetingTimeout: GREETING_TIMEOUT_MS,
        socketTimeout: SEND_TIMEOUT_MS,
      });
      signal.throwIfAborted();
      socket.on('error', () => {});
      signal.addEventListener('abort', hangUp);
      try {
        await transport.sendMail({
          from,
          to,
          subject: `Countersign: ${oneLine(notice.title, 200)}`,
          text: textOf(notice),
        });
      } catch (error) {
        throw mailFailure(error, settings);
      } finally {
        signal.removeEventListener('abort', hangUp);
      }
    },
  };

  return {
    ...courier,
    settings: server.get,
    async connect(settings: MailServer, password: string | undefined): Promise<void> {
      if (settings.security === 'none' && !isLoopback(settings.host)) {
        throw new AppError('invalid_input', 'Only a mail server on this machine may be used without encryption.', {
          field: 'security',
        });
      }
      if (password !== undefined) await secrets.set(PASSWORD, password);
      server.set(settings);
    },
    async disconnect(): Promise<void> {
      server.set(null);
      await secrets.remove(PASSWORD);
    },
  };
}
