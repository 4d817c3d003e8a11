import type { MailServer } from '#shared/catalogue/alerts';
import { messageOf } from '#shared/errors';
import { GMAIL_ADVICE, isGmail, OUTLOOK_ADVICE } from '#shared/mail-providers';
import { Refusal } from './courier';

interface MailError {
  code?: string;
  responseCode?: number;
}

function signInAdvice(host: string, answer: string): string {
  if (/\b5\.7\.(139|30)\b/.test(answer)) return `Microsoft takes no password for this mailbox. ${OUTLOOK_ADVICE}`;
  if (isGmail(host) || /\bgsmtp\b/.test(answer)) return GMAIL_ADVICE;
  return 'The mail server refused the user name or password.';
}

/** Nodemailer's error in words that name the setting to change. Whatever is no `Refusal` is tried again. */
export function mailFailure(error: unknown, { host, port, security }: MailServer): Error {
  const { code, responseCode = 0 } = error as MailError;
  const said = messageOf(error);
  const server = `${host}, port ${port},`;
  const unencrypted = code === 'ETLS' && responseCode > 0;

  if (code === 'EAUTH' && responseCode >= 500) return new Refusal(`${signInAdvice(host, said)} It answered: ${said}`);
  if (code === 'EAUTH' && responseCode === 0)
    return new Refusal('The mail server needs a password, and none is saved.');
  if (unencrypted) {
    const Failure = responseCode >= 500 ? Refusal : Error;
    return new Failure(`${server} did not start encryption, so nothing was sent. It answered: ${said}`);
  }
  if (responseCode >= 500) return new Refusal(said);
  if (responseCode > 0) return new Error(said);
  if (/wrong version number|packet length too long/.test(said))
    return new Refusal(`${server} does not begin with TLS. Choose STARTTLS, or the server’s TLS port, usually 465.`);
  if (/certificate/i.test(said))
    return new Refusal(`The certificate of ${host} is not trusted, so nothing was sent: ${said.split(';')[0]}`);
  if (/^Greeting never received/.test(said) && security !== 'tls')
    return new Error(`${server} sent no greeting. If that is its TLS port, choose TLS.`);
  return new Error(`${server} could not be reached: ${said}`);
}
