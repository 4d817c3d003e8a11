import { setTimeout as sleep } from 'node:timers/promises';
import type { Instruction } from '#engine/fills/instructions';
import { direction, entryPrice } from '#engine/market';
import { floorToStep } from '#engine/steps';
import { messageOf } from '#shared/errors';
import type { Price } from '#shared/units';
import type { BrokerSender, SendResult, SendTerms } from '../broker';
import { sideOf } from './deals';
import { TerminalError } from './failures';
import { type Call, type InOneTurn, MAGIC, type SymbolInfo, type TradeRequest, type TradeResult } from './protocol';
import { type Desk, readHoldings } from './reader';
import { ACTION, changeRequest, entryRequest, type Held } from './requests';
import { BLOCKED_BY_TERMINAL, FROZEN, NO_CHANGES, readRetcode } from './retcodes';

/** A broker that has no price, or too many requests, is not asked again at once. */
const REQUOTE_PAUSE_MS = 100;
/** The terminal's lists can trail its answer. They get this many looks, this far apart, to catch up. */
const CATCH_UP = { looks: 20, pauseMs: 100 };
/** The slippage allowed where no bound was given, as a share of the price: an exit must get through. */
const UNBOUNDED_SLIPPAGE = 0.005;

const refused = (message: string): SendResult => ({ outcome: 'refused', message });
const requoted = (message: string): SendResult => ({ outcome: 'requoted', message });

function outcomeOf(instruction: Instruction, request: TradeRequest, result: TradeResult, info: SymbolInfo): SendResult {
  const { verdict, message } = readRetcode(result.retcode);
  const isDeal = request.action === ACTION.deal;
  const unknown: SendResult = { outcome: 'unknown', message };
  if (verdict === 'retry') return requoted(message);
  if (verdict === 'refused') {
    return refused(result.retcode === FROZEN ? `${message} The zone is ${info.trade_freeze_level} points.` : message);
  }
  if (verdict === 'unknown' || (verdict === 'placed' && request.action !== ACTION.pending)) return unknown;
  if (instruction.kind === 'open' && result.order === 0)
    return { ...unknown, message: `${message} It gave no ticket.` };
  return {
    outcome: 'done',
    // A position's permanent identifier is the ticket of the order that opened it.
    ticket: instruction.kind === 'open' ? String(result.order) : instruction.ticket,
    price: (isDeal && result.price) || null,
    volume: (isDeal && result.volume) || null,
  };
}

/** All that a change can alter. */
const outlineOf = ({ position, order }: Held) =>
  JSON.stringify([position?.volume, position?.sl, position?.tp, order?.price_open, order?.sl, order?.tp]);

async function heldUnder(call: Call, ticket: string): Promise<Held> {
  const { positions, orders } = await readHoldings(call);
  return { position: positions.get(ticket), order: orders.find((order) => String(order.ticket) === ticket) };
}

/** Null when the price is past the bound already. */
async function priced(call: Call, request: TradeRequest, info: SymbolInfo, worstPrice: Price | null) {
  if (request.action !== ACTION.deal) return request;
  const side = sideOf(request.type ?? 0);
  const price = entryPrice(side, { ...(await call('tick', { name: info.name })), time: 0 });
  const room = worstPrice === null ? price * UNBOUNDED_SLIPPAGE : (worstPrice - price) * direction(side);
  const deviation = floorToStep(room / info.point, 1);
  return deviation < 0 ? null : { ...request, price, deviation };
}

export function createSender(
  desk: Desk & { inOneTurn: InOneTurn },
  login: string,
  onRequest?: () => void,
): BrokerSender {
  async function untilChanged(ticket: string, before: Held): Promise<void> {
    for (let look = 0; look < CATCH_UP.looks; look++) {
      if (outlineOf(await heldUnder(desk.call, ticket)) !== outlineOf(before)) return;
      await sleep(CATCH_UP.pauseMs);
    }
  }

  /** Gives why the order was not sent, or else the terminal's answer, which is words where it is in doubt. */
  async function submit(call: Call, instruction: Instruction, { tag, worstPrice, veto }: SendTerms) {
    const info = await call('symbol', { name: instruction.symbol });
    const held = instruction.kind === 'open' ? {} : await heldUnder(call, instruction.ticket);
    const bare =
      instruction.kind === 'open'
        ? entryRequest(instruction, info, desk.zone())
        : changeRequest(instruction, held, info);
    const request = await priced(call, { ...bare, magic: MAGIC, comment: tag }, info, worstPrice);
    if (!request) return 'The price changed.';
    const objection = veto();
    if (objection) return objection;

    const result = await call('send', { request }).catch((error: unknown) => {
      if (error instanceof TerminalError && !error.inDoubt) throw error;
      return messageOf(error);
    });
    return { info, held, request, result };
  }

  /** It throws only while nothing can have been sent. */
  async function carryOut(instruction: Instruction, terms: SendTerms): Promise<SendResult> {
    // Behind another call, which can take a minute, the order would go on an old price and past a Halt.
    const submitted = await desk.inOneTurn((call) => submit(call, instruction, terms));
    if (typeof submitted === 'string') return requoted(submitted);
    const { info, held, request, result } = submitted;
    if (typeof result === 'string' || result.retcode !== BLOCKED_BY_TERMINAL) onRequest?.();
    if (typeof result === 'string') return { outcome: 'unknown', message: result };
    const outcome = outcomeOf(instruction, request, result, info);
    if (outcome.outcome === 'requoted') await sleep(REQUOTE_PAUSE_MS);
    if (outcome.outcome === 'done' && instruction.kind !== 'open' && result.retcode !== NO_CHANGES) {
      // The answer stands, whatever becomes of these looks.
      await untilChanged(instruction.ticket, held).catch(() => null);
    }
    return outcome;
  }

  return {
    async send(instruction, terms) {
      if (terms.login !== login) return refused(`The account is ${login}, not ${terms.login}.`);
      return carryOut(instruction, terms).catch((error: unknown) => refused(messageOf(error)));
    },
  };
}
