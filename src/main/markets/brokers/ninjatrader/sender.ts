import { type Instruction, NOT_PENDING } from '#engine/fills/instructions';
import type { Holding, Order } from '#engine/holdings';
import { direction, entryPrice } from '#engine/market';
import { checkOrderTerms, checkVolume, widensStop } from '#engine/order-rules';
import type { Reason } from '#shared/denials';
import { messageOf } from '#shared/errors';
import { toFigures } from '#shared/format';
import { sum } from '#shared/money';
import { SECOND_MS } from '#shared/units';
import type { Clock } from '../../../platform/runtime/clock';
import type { BrokerSender, Feed, SendResult, SendTerms } from '../broker';
import { InDoubt } from './connection';
import { whyUnfilled } from './holdings';
import { type FillLine, keyFor, type Methods, type OrderInfo, type Orders } from './protocol';
import {
  checkChange,
  entryRequest,
  heldUnder,
  keepingComingTarget,
  keepingNearestStop,
  type Modify,
  refOf,
  type Ticketed,
} from './requests';
import { poll, type View, type Watch } from './watch';

/** The add-on sends nothing that reaches it later than this. */
const DELIVERY_MS = 3 * SECOND_MS;
const OUTCOME_MS = 10 * SECOND_MS;

const refused = (message: string): SendResult => ({ outcome: 'refused', message });
const refusedFor = (reasons: Reason[]) => refused(reasons.map(({ message }) => message).join(' '));
const unknown = (message: string): SendResult => ({ outcome: 'unknown', message });
const accepted = (ticket: string): SendResult => ({ outcome: 'done', ticket, price: null, volume: null });
const LOST = unknown('NinjaTrader has lost track of the order.');

/** An instruction in the add-on's terms, and how to tell from the account what came of it: null while nothing has. */
type Errand = { [Name in keyof Orders]: { method: Name; params: Orders[Name] } }[keyof Orders] & {
  about?: string;
  outcome(view: View, order: OrderInfo | undefined): SendResult | null;
};

/** An order that fills at once is over only when it is final and each of its fills has been told. */
function ofFills(ticket: string, { lines }: View, order: OrderInfo | undefined): SendResult | null {
  if (order?.stage === 'lost') return LOST;
  if (order?.stage !== 'ended' || order.booked < order.filled) return null;
  if (order.filled === 0) return refused(whyUnfilled(order));
  const fills = lines.filter(
    (line): line is FillLine =>
      (line.kind === 'fill' || line.kind === 'gap') && line.order === order.key && line.price !== null,
  );
  const [value, quantity] = [
    sum(fills, (fill) => (fill.price ?? 0) * fill.quantity),
    sum(fills, (fill) => fill.quantity),
  ];
  return {
    outcome: 'done',
    ticket,
    price: quantity === 0 ? null : toFigures(value / quantity, 12),
    volume: order.filled,
  };
}

function ofPlacing(ticket: string, order: OrderInfo | undefined): SendResult | null {
  if (!order || order.stage === 'sending' || order.stage === 'missing') return null;
  if (order.stage === 'lost') return LOST;
  return order.stage === 'ended' && order.filled === 0 ? refused(whyUnfilled(order)) : accepted(ticket);
}

const outlineOf = (held: Holding | undefined) => held && [held.price, held.stopLoss, held.takeProfit];
const outlinesOf = ({ held, pending }: Ticketed) => JSON.stringify([held?.position, pending?.order].map(outlineOf));

/** A change is several orders' changes. It counts as refused only when all of them are as they were. */
function ofChange(change: Modify, before: Ticketed, view: View): SendResult | null {
  const now = heldUnder(view, change.ticket);
  const { held, pending } = now;
  if (held?.info.changing || pending?.info.stage === 'changing') return null;
  if (!held && !pending) return unknown('The trade ended while it was being changed.');
  const refusal = (before.held && held?.info.refusal) ?? pending?.info.refusal;
  if (held && held.info.busyMs !== null && (refusal || !before.held)) return null;
  if (refusal && outlinesOf(now) === outlinesOf(before)) return refused(refusal);
  const hasLevels = [held?.position, pending?.order].every(
    (each) => !each || (each.stopLoss === change.stopLoss && each.takeProfit === change.takeProfit),
  );
  const hasPrice = !pending || pending.order.price === (change.price ?? pending.order.price);
  // A stop that was rejected once and then placed is where it was asked for. Earlier targets do not show here.
  if (refusal && !(hasLevels && hasPrice && !change.targets)) return unknown(refusal);
  return hasLevels && hasPrice ? accepted(change.ticket) : null;
}

function ofCancel(ticket: string, before: OrderInfo, order: OrderInfo | undefined): SendResult | null {
  if (order?.stage === 'lost') return LOST;
  if (order?.stage === 'ended')
    return order.filled < before.filled + before.left ? accepted(ticket) : refused(NOT_PENDING);
  return order?.stage === 'resting' && order.refusal !== null ? refused(order.refusal) : null;
}

interface Needs {
  clock: Clock;
  watch: Watch;
  feed: Feed;
  account: string;
  login: string;
}

export function createSender({ clock, watch, feed, account, login }: Needs): BrokerSender {
  const marketOf = (symbol: string) => Promise.all([feed.contract(symbol), feed.quote(symbol)]);

  async function opening(order: Order, terms: SendTerms, view: View): Promise<Errand | SendResult> {
    const [contract, quote] = await marketOf(order.symbol);
    const problems = [...checkVolume(contract, order.volume), ...checkOrderTerms(contract, order, quote, clock.now())];
    if (problems.length > 0) return refusedFor(problems);
    const { tag, worstPrice } = terms;
    if (worstPrice !== null && (entryPrice(order.side, quote) - worstPrice) * direction(order.side) > 0)
      return { outcome: 'requoted', message: 'The price changed.' };
    return {
      method: 'open',
      params: entryRequest(order, terms, { contract, quote, view }),
      about: keyFor('entry', tag),
      outcome: (now, sent) => (order.type === 'market' ? ofFills(tag, now, sent) : ofPlacing(tag, sent)),
    };
  }

  function closing(ticket: string, volume: number, tag: string, { held }: Ticketed): Errand | SendResult {
    if (!held) return refused('The position is already closed.');
    const open = held.position.volume;
    if (!Number.isInteger(volume) || volume < 1) return refused('Only whole contracts can be closed.');
    if (volume > open) return refused(`Only ${open} of those contracts ${open === 1 ? 'is' : 'are'} open.`);
    return {
      method: 'close',
      params: { tag, position: refOf(held), quantity: volume, leaves: open - volume },
      about: keyFor('close', tag),
      outcome: (now, sent) => ofFills(ticket, now, sent),
    };
  }

  async function changing(asked: Modify, before: Ticketed): Promise<Errand | SendResult> {
    const { held, pending } = before;
    if (!held && !pending) return refused('The trade is no longer open.');
    // A tighter stop waits for no quote.
    const market = await marketOf(asked.symbol).catch(() => null);
    const problems = market ? checkChange(asked, before, ...market) : [];
    if (problems.length > 0) return refusedFor(problems);
    const tightens = held !== undefined && !widensStop(held.position.side, held.position.stopLoss, asked.stopLoss);
    const withTarget = held ? keepingComingTarget(asked, held) : asked;
    const change = tightens ? keepingNearestStop(withTarget, held) : withTarget;
    return {
      method: 'amend',
      params: {
        levels: { stop: change.stopLoss, target: change.takeProfit, parts: change.targets ?? null },
        tightens,
        position: held && refOf(held),
        order: pending?.info.key,
        price: change.price,
        booked: pending?.info.booked ?? 0,
      },
      outcome: (now) => ofChange(change, before, now),
    };
  }

  function cancelling(ticket: string, { pending }: Ticketed): Errand | SendResult {
    if (!pending) return refused(NOT_PENDING);
    const { key } = pending.info;
    return {
      method: 'cancel',
      params: { order: key },
      about: key,
      outcome: (_, now) => ofCancel(ticket, pending.info, now),
    };
  }

  async function errandFor(instruction: Instruction, terms: SendTerms): Promise<Errand | SendResult> {
    const view = await watch.look();
    if (instruction.kind === 'open') return opening(instruction, terms, view);
    const { ticket } = instruction;
    const found = heldUnder(view, ticket);
    if (instruction.kind === 'close') return closing(ticket, instruction.volume, terms.tag, found);
    return instruction.kind === 'modify' ? changing(instruction, found) : cancelling(ticket, found);
  }

  async function outcomeOf({ about, outcome }: Errand): Promise<SendResult> {
    async function read() {
      const view = await watch.look(about);
      return outcome(
        view,
        view.orders.find(({ key }) => key === about),
      );
    }
    const result = await poll(clock, OUTCOME_MS, read, (found) => found !== null);
    return result ?? unknown('NinjaTrader has it, and the broker has not given its final answer yet.');
  }

  /** It throws only while nothing can have been sent, or with an `InDoubt` from the sending itself. */
  async function carryOut(instruction: Instruction, terms: SendTerms): Promise<SendResult> {
    const errand = await errandFor(instruction, terms).catch((error: unknown) => refused(messageOf(error)));
    if (!('method' in errand)) return errand;
    const objection = terms.veto();
    if (objection) return { outcome: 'requoted', message: objection };
    const params = {
      ...errand.params,
      account,
      deadline: clock.now() + DELIVERY_MS,
    } as Methods[keyof Orders]['params'];
    await watch.link().callNow(errand.method, params);
    return outcomeOf(errand).catch((error: unknown) => unknown(messageOf(error)));
  }

  return {
    async send(instruction, terms) {
      if (terms.login !== login) return refused(`The account is ${login}, not ${terms.login}.`);
      return carryOut(instruction, terms).catch((error: unknown) =>
        (error instanceof InDoubt ? unknown : refused)(messageOf(error)),
      );
    },
  };
}
