import { InvalidClientMetadataError } from '@modelcontextprotocol/sdk/server/auth/errors.js';
import type { OAuthClientInformationFull } from '@modelcontextprotocol/sdk/shared/auth.js';
import { and, eq, isNotNull, lte, notInArray } from 'drizzle-orm';
import type { Uses } from '../../../platform/events/foundation';
import { labelOf } from '../callers';
import { accessGrants, oauthClients } from './tables';

const MOST_UNUSED = 100;
const LOOPBACK_NAMES = ['localhost', '127.0.0.1', '[::1]'];

type Registration = Omit<OAuthClientInformationFull, 'client_id'>;

function travelsInClear(uri: string): boolean {
  const { protocol, hostname } = new URL(uri);
  return protocol === 'http:' && !LOOPBACK_NAMES.includes(hostname);
}

/** Every client is public: a program on this computer cannot keep a secret, and PKCE does that job. */
export function createOauthClients({ db, newId }: Uses<'db' | 'newId'>) {
  const granted = db.select({ id: accessGrants.clientId }).from(accessGrants).where(isNotNull(accessGrants.clientId));
  return {
    getClient: (id: string) => db.select().from(oauthClients).where(eq(oauthClients.id, id)).get()?.registration,

    registerClient({ client_name = '', redirect_uris }: Registration): OAuthClientInformationFull {
      if (redirect_uris.length === 0 || redirect_uris.some(travelsInClear))
        throw new InvalidClientMetadataError('Give redirect_uris that are https, loopback or an app’s own scheme.');
      const registration = {
        client_id: newId('client'),
        client_name: labelOf(client_name),
        redirect_uris,
        token_endpoint_auth_method: 'none',
        grant_types: ['authorization_code', 'refresh_token'],
        response_types: ['code'],
      };
      const { seq } = db.insert(oauthClients).values({ id: registration.client_id, registration }).returning().get();
      db.delete(oauthClients)
        .where(and(lte(oauthClients.seq, seq - MOST_UNUSED), notInArray(oauthClients.id, granted)))
        .run();
      return registration;
    },
  };
}
