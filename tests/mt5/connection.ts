import type { Arguments } from '#shared/catalogue';
import type { Call } from '../support/processes';
import { type StandIn, standInCommand } from './terminal';

export type Choices = Partial<Arguments<'connect_terminal'>>;

/** Connects a stand-in terminal as a demo account, to an app in this process or in another. */
export async function connectStandIn(call: Call, { path, account }: StandIn, choices: Choices = {}) {
  const connected = await call('connect_terminal', {
    path,
    command: standInCommand(),
    server: account.server,
    login: String(account.login),
    name: `MT5 ${account.login}`,
    label: 'demo',
    timezone: 'NY+7',
    ...choices,
  });
  return connected.account;
}
