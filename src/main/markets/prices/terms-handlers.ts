import { latestBars } from '#engine/bars';
import type { SymbolSpec } from '#engine/market';
import { isOnStep } from '#engine/steps';
import type { Handlers } from '#shared/catalogue';
import type { SymbolTerms } from '#shared/catalogue/history';
import { AppError } from '#shared/errors';
import { didYouMean } from '#shared/near-names';
import { given } from '#shared/records';
import type { Uses } from '../../platform/events/foundation';
import { type ImportedTerms, termsOf } from '../brokers/practice/imported-terms';
import type { History } from '../brokers/practice/price-source';
import { importedName } from './imported-names';

const BARS_CHECKED = 200;
const NO_MARGIN = { margin_per_lot: null, margin_percent: null };

interface Needs extends Uses<'clock'> {
  history: History;
  importedTerms: ImportedTerms;
  /** A replay holds trades or requests, whose money is counted in the present terms. */
  isInUse(): boolean;
}

/** What the trader should know of an imported symbol's terms before relying on a result. */
export function notesOnTerms({ history, importedTerms }: Pick<Needs, 'history' | 'importedTerms'>, symbol: string) {
  const { spec, origin } = importedTerms.all().get(symbol) ?? {};
  const series = history.series().find((stored) => stored.symbol === symbol);
  if (!spec || !series) return [];
  const offTick = history.read(series, latestBars(BARS_CHECKED)).close.find((price) => !isOnStep(price, spec.tickSize));
  return [
    spec.guess,
    origin === 'exchange' && exchangeNote(spec),
    offTick !== undefined &&
      `The price ${offTick} is off the tick of ${spec.tickSize}, so these bars may be of another instrument.`,
  ].flatMap((note) => note || []);
}

const exchangeNote = ({ name, description, tickSize, contractSize }: SymbolSpec) =>
  `${name} is traded as the future ${description}: whole contracts, a tick of ${tickSize} and ${contractSize} USD a ` +
  'point. Its commission and margin are estimates, which the trader can edit in History.';

function checked(terms: SymbolTerms): SymbolTerms {
  const invalid = (field: string, message: string) => new AppError('invalid_input', message, { field });
  if ((terms.margin_per_lot === null) === (terms.margin_percent === null))
    throw invalid('margin_per_lot', 'Give the margin either as an amount or as a percentage.');
  if (terms.kind === 'future' && !Number.isInteger(terms.volume_step))
    throw invalid('volume_step', 'A future trades in whole contracts.');
  for (const field of ['tick_size', 'volume_step'] as const)
    if (Number(terms[field].toFixed(8)) !== terms[field]) throw invalid(field, 'A step has at most 8 decimals.');
  return terms;
}

export function termsHandlers(needs: Needs): Handlers<'get_symbol_terms' | 'set_symbol_terms'> {
  const { clock, history, importedTerms, isInUse } = needs;

  function viewOf(wanted: string) {
    const symbol = importedName(history, wanted, clock.now()) ?? wanted;
    const found = importedTerms.all().get(symbol);
    if (found) return { symbol, origin: found.origin, terms: termsOf(found.spec), notes: notesOnTerms(needs, symbol) };
    const near = didYouMean(wanted, [...importedTerms.all().keys()]);
    throw new AppError('not_found', `No history of "${wanted}" is imported.${near} Call list_history for what is.`);
  }

  return {
    get_symbol_terms: ({ symbol }) => viewOf(symbol),

    set_symbol_terms({ symbol: wanted, terms: patch }, { actor }) {
      const { symbol, terms } = viewOf(wanted);
      if (isInUse())
        throw new AppError('conflict', 'The replay has trades or requests open, on the present terms. End them first.');
      // A margin of one kind takes the place of the other kind.
      const margins = (patch?.margin_per_lot ?? patch?.margin_percent) != null ? NO_MARGIN : {};
      importedTerms.set(actor, symbol, patch && checked({ ...terms, ...margins, ...given(patch) }));
      return viewOf(symbol);
    },
  };
}
