import type { Leg } from '../requests/leg';
import type { Grant, TradeRequest } from '../requests/tables';
import type { Signer } from './signer';

type Terms = Pick<TradeRequest, 'id' | 'summary' | 'accountId' | 'mode' | 'money' | 'sessionId' | 'expiresAt'>;

const sealed = (terms: Terms, legs: readonly Leg[]) => {
  const { id, summary, accountId, mode, money, sessionId, expiresAt } = terms;
  return ['request', id, summary, accountId, mode, money, sessionId, expiresAt, legs];
};

const granted = (seal: string, { kind, by, riskShown }: Grant) => ['grant', seal, kind, by, riskShown];

export type Authorities = ReturnType<typeof createAuthorities>;

/** A request is sealed when it is made, and a grant is signed over that seal: it fits that request and no other. */
export const createAuthorities = (signer: Signer) => ({
  seal: (terms: Terms, legs: readonly Leg[]): string => signer.sign(sealed(terms, legs)),

  sign: (seal: string, grant: Grant) => ({ ...grant, signature: signer.sign(granted(seal, grant)) }),

  /** Whether a stored request may be sent. Only a request that is virtual in every leg needs no grant. */
  allows(request: TradeRequest): boolean {
    const legs = request.legs.map(({ leg }) => leg);
    if (!signer.verify(sealed(request, legs), request.seal)) return false;
    if (legs.every(({ mode }) => mode === 'virtual')) return true;
    const { authority } = request;
    return authority !== null && signer.verify(granted(request.seal, authority), authority.signature);
  },
});
