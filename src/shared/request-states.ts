export const REQUEST_STATUSES = [
  'awaiting_approval',
  'approved',
  'sending',
  'unknown',
  'done',
  'failed',
  'denied',
  'rejected',
  'expired',
  'withdrawn',
] as const;

export type RequestStatus = (typeof REQUEST_STATUSES)[number];

/** Where a request may go from each status. Nothing leads back, so nothing is sent twice. */
const NEXT: Record<RequestStatus, readonly RequestStatus[]> = {
  awaiting_approval: ['approved', 'rejected', 'expired', 'withdrawn'],
  approved: ['sending', 'denied', 'failed', 'expired'],
  sending: ['done', 'failed', 'unknown'],
  unknown: ['done', 'failed'],
  done: [],
  failed: [],
  denied: [],
  rejected: [],
  expired: [],
  withdrawn: [],
};

/**
 * The broker is the truth: a fill that turns up after a leg was given up on corrects its request, and sends nothing.
 * That leg may be the copy of an entry that is done.
 */
const CORRECTIONS: Partial<typeof NEXT> = { failed: ['done', 'unknown'], done: ['unknown'] };

export const canMove = (from: RequestStatus, to: RequestStatus): boolean =>
  [...NEXT[from], ...(CORRECTIONS[from] ?? [])].includes(to);

export const isFinal = (status: RequestStatus): boolean => NEXT[status].length === 0;

export const UNFINISHED_STATUSES = REQUEST_STATUSES.filter((status) => !isFinal(status));

export const LEG_STATUSES = ['waiting', 'sending', 'unknown', 'done', 'failed', 'not_sent'] as const;
export type LegStatus = (typeof LEG_STATUSES)[number];
