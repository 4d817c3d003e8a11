import type { Reason } from '#shared/denials';
import { place, Refusal } from '../../kit/api/refusals';

/** The arguments that have no field at which to show a fault. */
const UNSHOWN = ['account_id', 'mode', 'action', 'trade_id', 'symbol', 'replaces_request_id', 'replaces'];

const pathsIn = (value: unknown, path: string): string[] =>
  value instanceof Object
    ? Object.entries(value).flatMap(([name, inner]) => pathsIn(inner, path ? `${path}.${name}` : name))
    : value === undefined || UNSHOWN.includes(path)
      ? []
      : [path];

/**
 * Puts a ticket's refusals beside the fields that it has filled in, which are named as the arguments are. A denial
 * names only a kind of level, so where the ticket holds several of that kind it is a problem of the whole.
 */
export function faultsOf(input: object, denials: Reason[], errors: Error[]) {
  const paths = pathsIn(input, '').sort((a, b) => b.length - a.length);
  const has = (list: string) => paths.some((path) => path.startsWith(`${list}.`));
  const sure = has('alternatives') ? [] : paths.filter((path) => path !== 'take_profit' || !has('targets'));
  const denied = place(
    denials.map((reason) => new Refusal(reason)),
    sure,
  );
  const failed = place(errors, paths);
  return {
    errors: { ...failed.errors, ...denied.errors },
    problems: [...new Set([...denied.problems, ...failed.problems])],
  };
}
