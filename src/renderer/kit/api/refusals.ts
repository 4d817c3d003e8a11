import type { DenialCode } from '#shared/denials';
import type { ErrorCode, ForTrader, Outcome } from '#shared/errors';
import { forTrader } from '../format/wording';

type Code = ErrorCode | DenialCode;

/** The core words these for programs alone. */
const OWN_WORDS: Partial<Record<Code, string>> = {
  unauthorized: 'This page needs its token. Open the whole address that the app printed.',
  unknown_operation: 'This page is from another version of the app. Reload it.',
};

const FIELD_OF_CODE: Partial<Record<Code, string>> = {
  unknown_symbol: 'symbol',
  invalid_volume: 'volume',
  invalid_price: 'price',
  invalid_stop: 'stop_loss',
  invalid_target: 'take_profit',
  invalid_expiry: 'expires_at',
};

/** An error or a denial as the trader reads it. Every failed call throws one, so its message can always be shown. */
export class Refusal extends Error {
  readonly code: Code;
  /** The sentence to show beside each field at fault, by the argument's path. */
  readonly fields: [path: string, sentence: string][];

  constructor({ code, message, plain, fields }: ForTrader & { code: Code; message: string }) {
    super(OWN_WORDS[code] ?? forTrader(plain ?? message));
    this.code = code;
    const field = FIELD_OF_CODE[code];
    this.fields = Object.entries(fields ?? (field ? { [field]: this.message } : {})).map(([path, sentence]) => [
      path,
      forTrader(sentence),
    ]);
  }
}

export function resultOf<T>(outcome: Outcome<T>): T {
  if ('error' in outcome) throw new Refusal(outcome.error);
  return outcome.result;
}

/** For the few rules that only a form knows. */
export const refuse = (field: string, message: string): Refusal =>
  new Refusal({ code: 'invalid_input', message, fields: { [field]: message } });

/**
 * Puts each fault beside the shown field that its path names: `schedule.time` beside `time`, `symbols.0` beside `symbols`.
 * A refusal that has a fault elsewhere, or none in particular, is a problem of the whole form.
 */
export function place(refusals: Error[], shown: string[]) {
  const errors: Record<string, string> = {};
  const problems = new Set<string>();
  for (const refusal of refusals) {
    const faults = refusal instanceof Refusal ? refusal.fields : [];
    if (faults.length === 0) problems.add(refusal.message);
    for (const [path, sentence] of faults) {
      const field = shown.find((name) => `.${path}.`.includes(`.${name}.`));
      if (field) errors[field] ??= sentence;
      else problems.add(refusal.message);
    }
  }
  return { errors, problems: [...problems] };
}
