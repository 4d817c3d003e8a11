/** `retry` and `refused` both promise that nothing happened. */
export type Verdict = 'done' | 'placed' | 'retry' | 'refused' | 'unknown';

export const DONE = 10009;
export const NO_CHANGES = 10025;
/** The terminal gives this answer itself, and tells the server nothing. */
export const BLOCKED_BY_TERMINAL = 10027;
export const FROZEN = 10029;

const RETCODES: Record<number, [Verdict, string]> = {
  10004: ['retry', 'The broker offered another price.'],
  10006: ['refused', 'The broker rejected the order.'],
  10007: ['refused', 'The order was cancelled in the terminal.'],
  10008: ['placed', 'The broker accepted the order, and has not confirmed a fill.'],
  10009: ['done', 'The broker carried it out.'],
  10010: ['done', 'The broker filled part of the volume.'],
  10011: ['unknown', 'The broker had an error while it handled the order.'],
  10012: ['unknown', 'The broker did not answer in time.'],
  10013: ['refused', 'The broker found the request malformed.'],
  10014: ['refused', 'The broker does not accept that volume.'],
  10015: ['refused', 'The broker does not accept that price.'],
  10016: ['refused', 'The stop-loss or take-profit is on the wrong side of the price, or too near it.'],
  10017: ['refused', 'Trading is switched off for this account or symbol.'],
  10018: ['refused', 'The market is closed.'],
  10019: ['refused', 'There is not enough free margin.'],
  10020: ['retry', 'The price changed.'],
  10021: ['retry', 'The broker has no price at the moment.'],
  10022: ['refused', 'The broker does not accept that expiry.'],
  10023: ['unknown', 'The order changed while the broker handled the request.'],
  10024: ['retry', 'The broker is getting too many requests.'],
  [NO_CHANGES]: ['done', 'The trade already has those levels.'],
  10026: [
    'refused',
    'The broker has switched off automated trading for this account. Ask it to allow Expert Advisors.',
  ],
  [BLOCKED_BY_TERMINAL]: [
    'refused',
    'The terminal blocks automated trading. Press Algo Trading on its toolbar, and in Tools > Options > ' +
      'Expert Advisors untick "Disable algorithmic trading via external Python API".',
  ],
  10028: ['unknown', 'The broker is still handling the request.'],
  [FROZEN]: ['refused', 'The trade is frozen: the price is too near one of its levels for the broker to change it.'],
  10030: ['refused', 'The broker does not accept the filling mode that it lists for this symbol.'],
  10031: ['unknown', 'The terminal lost its connection to the trade server.'],
  10032: ['refused', 'The broker allows this on real accounts only.'],
  10033: ['refused', 'The account has as many pending orders as the broker allows.'],
  10034: ['refused', 'The account holds as much of this symbol as the broker allows.'],
  10035: ['refused', 'The broker does not accept that order type for this symbol.'],
  10036: ['refused', 'The position is already closed.'],
  10038: ['refused', 'That is more than the position holds.'],
  10039: ['refused', 'An order to close this position is already on its way.'],
  10040: ['refused', 'The account has as many positions as the broker allows.'],
  10041: ['refused', 'The broker refused to activate the pending order, and cancelled it.'],
  10042: ['refused', 'The broker allows only long positions in this symbol.'],
  10043: ['refused', 'The broker allows only short positions in this symbol.'],
  10044: ['refused', 'The broker allows only closing in this symbol.'],
  10045: ['refused', 'The account must close its oldest position in this symbol first (FIFO).'],
  10046: ['refused', 'The account may not hold opposite positions in one symbol.'],
};

/** A code that is not listed may mean anything, a fill included. */
export function readRetcode(retcode: number): { verdict: Verdict; message: string } {
  const [verdict, words] = RETCODES[retcode] ?? ['unknown', 'The broker gave an answer that is not documented.'];
  return { verdict, message: `${words} (MetaTrader code ${retcode})` };
}
