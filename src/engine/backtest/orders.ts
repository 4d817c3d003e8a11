import { type Reason, reason } from '#shared/denials';
import type { Book } from '../fills/book';
import { canAfford, equityOf } from '../fills/book';
import type { Instruction, Moment } from '../fills/instructions';
import { entryPrice } from '../market';
import { checkOrderTerms, checkVolume, widensStop } from '../order-rules';
import { volumeForRisk } from '../pricing';
import { type Entry, newEntry } from '../risk/entry';
import { shareOf } from '../risk/rules';
import { exactLots } from '../steps';
import type { Command, OpenCommand } from '../strategy/commands';

/** An instruction for the simulator, with the entry that the risk rules must pass first; or why there is none. */
export type Drafted = { instruction: Instruction; entry: Entry | null } | { denial: Reason };

const deny = (denial: Reason): Drafted => ({ denial });
const GONE = deny(reason('nothing_to_do', 'The position or order is no longer open.'));

function draftOpen(book: Book, command: OpenCommand, { contract, quote, time }: Moment): Drafted {
  const { side, type, stopLoss, takeProfit, expiresAt } = command;
  const symbol = contract.name;
  const order = {
    kind: 'open' as const,
    symbol,
    side,
    type,
    price: command.price,
    stopLoss,
    takeProfit,
    expiresAt,
    volume: 0,
  };
  const badTerm = checkOrderTerms(contract, order, quote, time)[0];
  if (badTerm) return deny(badTerm);

  const price = command.price ?? entryPrice(side, quote);
  const volume =
    command.lots ?? volumeForRisk(contract, side, price, stopLoss, shareOf(equityOf(book), command.riskPercent ?? 0));
  const badVolume = checkVolume(contract, volume)[0];
  if (badVolume) return deny(badVolume);
  if (!canAfford(book, contract, volume, price)) return deny(reason('insufficient_margin'));

  order.volume = volume;
  return { instruction: order, entry: newEntry(contract, order, quote) };
}

function draftClose(book: Book, { ticket, lots }: Extract<Command, { kind: 'close' }>, { contract }: Moment): Drafted {
  const position = book.positions.find((held) => held.ticket === ticket);
  if (!position) return GONE;
  const volume = lots ?? position.volume;
  const rest = exactLots(position.volume - volume);
  if (rest > 0 && rest < contract.volumeMin) {
    return deny(reason('invalid_volume', `It would leave ${rest} lots, below the minimum of ${contract.volumeMin}.`));
  }
  return { instruction: { kind: 'close', ticket, symbol: contract.name, volume }, entry: null };
}

function draftModify(book: Book, change: Extract<Command, { kind: 'modify' }>, { contract, quote }: Moment): Drafted {
  const { ticket } = change;
  const order = book.orders.find((held) => held.ticket === ticket);
  const held = order ?? book.positions.find((position) => position.ticket === ticket);
  if (!held) return GONE;
  if (!order && change.price !== null) return deny(reason('invalid_price', 'Only a pending order’s price can move.'));

  const price = change.price ?? held.price;
  const stopLoss = change.stopLoss ?? held.stopLoss;
  const takeProfit = change.takeProfit ?? held.takeProfit;
  const instruction: Instruction = {
    kind: 'modify',
    ticket,
    symbol: contract.name,
    price: order ? price : null,
    stopLoss,
    takeProfit,
  };
  if (price === held.price && !widensStop(held.side, held.stopLoss, stopLoss)) return { instruction, entry: null };
  return { instruction, entry: { contract, quote, held: { ...held, price, stopLoss, takeProfit }, replaces: ticket } };
}

/** Validates and sizes a command as the order path does. The book's positions must be marked to `moment`. */
export function draft(book: Book, command: Command, moment: Moment): Drafted {
  switch (command.kind) {
    case 'open':
      return draftOpen(book, command, moment);
    case 'close':
      return draftClose(book, command, moment);
    case 'modify':
      return draftModify(book, command, moment);
    case 'cancel':
      return { instruction: { kind: 'cancel', ticket: command.ticket, symbol: moment.contract.name }, entry: null };
  }
}
