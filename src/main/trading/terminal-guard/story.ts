import { LINES, roomTo } from '#engine/risk/lines';
import { formatMinute } from '#shared/format';
import { formatMoney } from '#shared/money';
import { formatLots } from '#shared/units';
import { readRetcode } from '../../markets/brokers/mt5/retcodes';
import type { Deed } from './reports';

/** The rest is in the terminal's Experts log. */
const MOST_SENTENCES = 20;

export const wasDone = ({ retcode }: { retcode: number }): boolean => readRetcode(retcode).verdict === 'done';

function sentenceOf(deed: Deed, currency: string): string | null {
  const at = `At ${formatMinute(deed.time)} UTC`;
  switch (deed.kind) {
    case 'breach': {
      const [equity, level] = [deed.equity, deed.level].map((amount) => formatMoney(amount, currency));
      const what = roomTo(deed, deed.equity) > 0 ? 'came within your buffer of' : 'reached';
      return `${at}, equity of ${equity} ${what} the ${LINES[deed.code].label} at ${level}.`;
    }
    case 'curfew':
      return deed.tickets.length > 0 ? `${at}, it was time to flatten.` : null;
    case 'alternative':
      return `${at}, one of a plan’s alternatives had filled.`;
    case 'blocked':
      return `${at}, the guard could not trade. ${deed.why}`;
    case 'reset':
      return null;
    default: {
      const isClose = deed.kind === 'close';
      const what = `${isClose ? `${formatLots(deed.volume)} lots of` : 'an order in'} ${deed.symbol} (ticket ${deed.ticket})`;
      if (wasDone(deed)) return `The guard ${isClose ? 'closed' : 'cancelled'} ${what}.`;
      return `The guard tried to ${deed.kind} ${what}. ${readRetcode(deed.retcode).message}`;
    }
  }
}

/** What happened, in order. It is empty when there is nothing to tell. */
export function storyOf(deeds: Deed[], currency: string): string[] {
  const all: string[] = [];
  for (const deed of deeds) {
    const sentence = sentenceOf(deed, currency);
    // Two parts of one close can be of the same size.
    if (sentence && (!all.includes(sentence) || (deed.kind === 'close' && wasDone(deed)))) all.push(sentence);
  }
  const more = all.length - MOST_SENTENCES;
  return more > 0 ? [...all.slice(0, MOST_SENTENCES), `The terminal’s Experts log has ${more} more.`] : all;
}
