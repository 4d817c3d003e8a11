import { directionOf, leftOf } from '../../broker/book';
import { type Account, type Auditor, type Scene, SYMBOLS } from '../scene';
import { exitsIn, opensAPosition, roleOf, runIn, tagOf, total } from '../truth';

/** What one leg asks of a position's last target. */
interface Ruling {
  tag: string;
  price: number | null;
}

/** In the end, the take-profit that was approved last rests, on all that earlier targets leave, unless it was rejected. */
export const targetsAudits = (scene: Scene): Auditor[] =>
  scene.accounts.flatMap((account) => SYMBOLS.map((symbol) => targetsAudit(scene, account, symbol)));

function targetsAudit({ nt, records, note }: Scene, account: Account, symbol: string): Auditor {
  const { book, name } = account;
  const rulings: Ruling[] = [];
  let outputBefore = 0;

  function rests({ price }: Ruling): boolean {
    if (price === null) return true;
    const exits = exitsIn(book, symbol).filter((order) => directionOf(order) * book.position(symbol).signed < 0);
    const withRole = (role: string) => exits.filter((order) => roleOf(order) === role);
    const [stops, targets] = [withRole('stop'), withRole('target')];
    return targets.some(({ limit }) => limit === price) && total(targets, leftOf) >= total(stops, leftOf);
  }

  return {
    executed(fill, on) {
      if (on !== account || fill.instrument !== symbol) return;
      if (opensAPosition(fill)) outputBefore = nt.output.length;
      const tag = tagOf(fill);
      const adds = roleOf(fill) === 'entry' && fill.position * fill.signed > 0;
      if (!adds || (rulings.some((ruling) => ruling.tag === tag) && !opensAPosition(fill))) return;
      const { instruction } = records.leg(tag);
      if (instruction.kind === 'open') rulings.push({ tag, price: instruction.takeProfit });
    },

    changed({ action, subject }) {
      if (action !== 'request.sending') return;
      for (const { tag, leg } of records.request(subject).legs) {
        const { instruction: change, prior, accountId } = leg;
        const isHere = accountId === account.id && change.symbol === symbol;
        if (isHere && change.kind === 'modify' && change.takeProfit !== prior?.takeProfit)
          rulings.push({ tag, price: change.takeProfit });
      }
    },

    owed() {
      // What a close after a rejected stop leaves was added by hand.
      const roles = runIn(book, symbol).map(roleOf);
      if (roles.lastIndexOf('entry') <= roles.lastIndexOf('rescue')) return [];
      const wasRejected = nt.output.slice(outputBefore).some((line) => line.includes(`${name}: A target of ${symbol}`));
      // A change that did not end as done may still have been carried out.
      const standing = rulings.slice(rulings.findLastIndex(({ tag }) => records.legStatus(tag) === 'done'));
      if (standing.every(({ price }) => price !== null)) note('a take-profit that must rest');
      return wasRejected || standing.some(rests)
        ? []
        : [`the approved take-profit does not rest: ${symbol} on ${name}`];
    },
  };
}
