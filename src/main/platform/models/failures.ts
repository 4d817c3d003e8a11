import type { Attempt, FailureKind } from '#shared/catalogue/providers';
import { AppError } from '#shared/errors';
import { SECOND_MS } from '#shared/units';
import { backoffMs } from '../runtime/backoff';

export interface Failure {
  failure: FailureKind;
  message: string;
  retryAfterMs?: number | undefined;
  /** The part of a request that the server named when it rejected it. */
  about?: 'format' | 'images';
}

/** For each failure: how often one provider is asked before the fallback, the first pause, and what the trader reads. */
const FAILURES: Record<FailureKind, { tries: number; pauseMs: number; words: string }> = {
  timeout: { tries: 2, pauseMs: 0, words: 'did not answer in time' },
  rate_limited: { tries: 3, pauseMs: 5 * SECOND_MS, words: 'is limiting requests' },
  unreachable: { tries: 3, pauseMs: 2 * SECOND_MS, words: 'cannot be reached' },
  server_error: { tries: 3, pauseMs: 2 * SECOND_MS, words: 'has a fault on its side' },
  malformed: { tries: 2, pauseMs: 0, words: 'gave an answer that is not in the form asked for' },
  refused: { tries: 1, pauseMs: 0, words: 'refused to answer' },
  bad_key: { tries: 1, pauseMs: 0, words: 'has no working key' },
  bad_request: { tries: 1, pauseMs: 0, words: 'rejected the request' },
  bad_address: { tries: 1, pauseMs: 0, words: 'has a wrong address' },
  cut_prompt: { tries: 1, pauseMs: 0, words: 'could not read the whole prompt' },
  over_limit: { tries: 1, pauseMs: 0, words: 'has reached its daily spending limit' },
};

/** Past this, the prices in the prompt are too old to be worth waiting for. */
const LONGEST_PAUSE_MS = 30 * SECOND_MS;

/** How long to wait before asking the same provider again, or null to give it up. */
export function pauseAfter({ failure, retryAfterMs }: Failure, tries: number): number | null {
  const policy = FAILURES[failure];
  const pauseMs = retryAfterMs ?? backoffMs(tries, { firstMs: policy.pauseMs });
  return tries < policy.tries && pauseMs <= LONGEST_PAUSE_MS ? pauseMs : null;
}

export const describeFailure = (provider: string, failure: FailureKind, detail: string): string =>
  `${provider} ${FAILURES[failure].words}. ${detail.slice(0, 300)}`.trim();

/** No provider gave a usable answer. The message holds the last failure of each. */
export class ModelFailure extends AppError {
  readonly attempts: Attempt[];
  /** The last thing that a model wrote, or nothing. */
  readonly text: string;

  constructor(attempts: Attempt[], text: string) {
    const lastOfEach = new Map(attempts.map(({ provider_id, message }) => [provider_id, message]));
    super('unavailable', [...lastOfEach.values()].join(' '));
    this.attempts = attempts;
    this.text = text;
  }
}
