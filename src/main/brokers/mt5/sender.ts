import { setTimeout as sleep } from 'node:timers/promises';
import type { Instruction } from '../../../engine/fills/instructions';
import { direction, entryPrice } from '../../../engine/market';
import { floorToStep } from '../../../engine/steps';
import { messageOf } from '../../../shared/errors';
import type { BrokerSender, SendResult, SendTerms } from '../broker';
import { sideOf } from './deals';
import { TerminalError } from './failures';
import { MAGIC, type SymbolInfo, type TradeRequest, type TradeResult } from './protocol';
import { type Desk, readHoldings } from './reader';
import { ACTION, changeRequest, entryRequest } from './requests';
import { FROZEN, readRetcode } from './retcodes';

const MAX_ATTEMPTS = 3;
const RETRY_PAUSE_MS = 100;
/** The slippage allowed where no bound was given, as a share of the price: an exit must get through. */
const UNBOUNDED_SLIPPAGE = 0.005;

const refused = (message: string): SendResult => ({ outcome: 'refused', message });

/** Null when the broker says that nothing happened, and that asking again may work. */
function outcomeOf(instruction: Instruction, request: TradeRequest, result: TradeResult, info: SymbolInfo) {
  const { verdict, message } = readRetcode(result.retcode);
  const isDeal = request.action === ACTION.deal;
  const unknown: SendResult = { outcome: 'unknown', message };
  if (verdict === 'retry') return null;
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
  } satisfies SendResult;
}

export function createSender({ call, zone }: Desk, login: string): BrokerSender {
  async function requestFor(instruction: Instruction, info: SymbolInfo): Promise<TradeRequest> {
    if (instruction.kind === 'open') return entryRequest(instruction, info, zone());
    const { positions, orders } = await readHoldings(call);
    const order = orders.find(({ ticket }) => String(ticket) === instruction.ticket);
    return changeRequest(instruction, { position: positions.get(instruction.ticket), order }, info);
  }

  /** Prices each attempt of a deal afresh. The bound stays where the first quote put it, however many follow. */
  function pricer(request: TradeRequest, info: SymbolInfo, maxSlippage: number | null) {
    const side = sideOf(request.type ?? 0);
    let first: number | undefined;
    return async (): Promise<TradeRequest | null> => {
      if (request.action !== ACTION.deal) return request;
      const price = entryPrice(side, { ...(await call('tick', { name: info.name })), time: 0 });
      first ??= price;
      const room = maxSlippage === null ? price * UNBOUNDED_SLIPPAGE : maxSlippage - (price - first) * direction(side);
      const deviation = floorToStep(room / info.point, 1);
      return deviation < 0 ? null : { ...request, price, deviation };
    };
  }

  /** It throws only while nothing can have been sent. */
  async function carryOut(instruction: Instruction, { tag, maxSlippage }: SendTerms): Promise<SendResult> {
    const info = await call('symbol', { name: instruction.symbol });
    const request = await requestFor(instruction, info);
    const priced = pricer({ ...request, magic: MAGIC, comment: tag }, info, maxSlippage);

    for (let attempt = 1; ; attempt++) {
      const next = await priced();
      if (!next) return refused('The broker requoted beyond the tolerance that was approved.');
      const result = await call('send', { request: next }).catch((error: unknown) => {
        if (error instanceof TerminalError && !error.inDoubt) throw error;
        return messageOf(error);
      });
      if (typeof result === 'string') return { outcome: 'unknown', message: result };
      const outcome = outcomeOf(instruction, request, result, info);
      if (outcome) return outcome;
      if (attempt === MAX_ATTEMPTS) return refused(`${readRetcode(result.retcode).message} Tried ${attempt} times.`);
      await sleep(RETRY_PAUSE_MS * attempt);
    }
  }

  return {
    async send(instruction, terms) {
      if (terms.login !== login) return refused(`The account is ${login}, not ${terms.login}.`);
      return carryOut(instruction, terms).catch((error: unknown) => refused(messageOf(error)));
    },
  };
}
