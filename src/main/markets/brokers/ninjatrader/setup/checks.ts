import type { Output } from '#shared/catalogue';
import { type Check, failed, passed } from '#shared/checks';
import { messageOf } from '#shared/errors';
import type { BrokerAccount } from '../../adapter';
import { bindingOf, isSimulated, type Listed } from './binding';
import { type Installation, WIZARD } from './installation';
import { isUserFolder } from './user-folder';

const COMPILE =
  'In NinjaTrader, choose New > NinjaScript Editor, open any script, press F5 and allow the add-on. Then restart NinjaTrader.';
export const CONNECT_IT = 'Connect it from NinjaTrader’s Connections menu.';

const FILE_CHECKS = {
  current: passed('Add-on files', 'They are those that came with this app.'),
  missing: failed('Add-on files', 'They are not in NinjaTrader’s user folder.', `${WIZARD}, and install the add-on.`),
  outdated: failed('Add-on files', 'They are of another version, or were edited.', `${WIZARD}, and update the add-on.`),
};

/** No check names the user folder, whose path holds the trader's name. */
export function describeSetup({ folder, files, link }: Installation): Output<'get_ninjatrader_setup'> {
  const [user_folder, found] = [folder(), link()];
  const absent = { user_folder, files: 'missing', online: false, up_to_date: false } as const;
  if (user_folder === null) return { ...absent, checks: [] };
  if (typeof found === 'string' || !isUserFolder(user_folder)) {
    const fix = `${WIZARD}, and install the add-on in the new one.`;
    return { ...absent, checks: [failed('User folder', 'It is no longer where it was.', fix)] };
  }
  const state = files().stateIn(user_folder);
  const status = found.status();
  const online = status.state === 'online';
  const up_to_date = online && status.build === files().build;

  function checkRunning(): Check {
    if (up_to_date) return passed('Add-on', `It has dialled in, from NinjaTrader ${status.platform}.`);
    const fix = state === 'current' ? COMPILE : `Mend its files first. ${COMPILE}`;
    if (online) return failed('Add-on', 'It has dialled in, but NinjaTrader runs another version of it.', fix);
    if (status.state === 'outdated')
      return failed('Add-on', 'NinjaTrader runs a version that this app cannot use.', fix);
    return failed(
      'Add-on',
      'It has not dialled in.',
      `Start NinjaTrader. If it is running, the add-on has to be compiled. ${fix}`,
    );
  }

  return { user_folder, files: state, online, up_to_date, checks: [FILE_CHECKS[state], checkRunning()] };
}

export async function checkAccount(account: BrokerAccount, { readyLink }: Installation): Promise<Check[]> {
  const listed: Listed[] | string = await readyLink()
    .then((link) => link.accounts())
    .catch(messageOf);
  if (typeof listed === 'string') return [failed('Connection', 'The account is offline.', listed)];
  const seen = listed.find(({ name }) => name === account.login);
  if (!seen?.connected) {
    const detail = seen ? 'NinjaTrader is not connected to its broker.' : 'NinjaTrader does not list the account.';
    return [
      failed(
        'Connection',
        detail,
        seen ? CONNECT_IT : `${CONNECT_IT} If the account was closed, delete it in Accounts.`,
      ),
    ];
  }
  const relabel = 'Edit its kind in Accounts. If it is a broker’s demo, delete it there and connect it again.';
  const faults = [
    seen.currency !== account.currency &&
      failed('Currency', `It is now ${seen.currency}, and was ${account.currency}.`, 'Set it back in NinjaTrader.'),
    account.label === 'demo' &&
      bindingOf(account)?.simulated === true &&
      !isSimulated(seen) &&
      failed('Kind of account', 'It was a simulator account, and is now a broker’s.', relabel),
  ];
  const kind = isSimulated(seen) ? 'NinjaTrader’s simulator' : 'a broker';
  return [passed('Connection', `Connected; its orders go to ${kind}.`), ...faults.flatMap((fault) => fault || [])];
}
