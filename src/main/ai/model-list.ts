import { type HostedKind, PROVIDER_FACTS } from '../../shared/catalogue/providers';
import { AppError } from '../../shared/errors';
import { SECOND_MS } from '../../shared/units';
import { failureOfStatus } from './call';
import { CLIENTS, fetchInPlace } from './clients';
import { describeFailure } from './failures';
import { addressOf, type Connection } from './providers';

const TIMEOUT_MS = 15 * SECOND_MS;

/** What a service says in an error may repeat the key, so none of its words are passed on. */
export async function readModels(connection: Connection & { kind: HostedKind }, key: string) {
  const { listPath, listHeaders, listing } = CLIENTS[connection.kind];
  const address = addressOf(connection);
  const response = await fetchInPlace(`${address}${listPath}`, {
    headers: listHeaders(key),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => null);
  if (!response?.ok) {
    const detail = response ? `${address} answered with status ${response.status}.` : `Nothing answers at ${address}.`;
    const { label } = PROVIDER_FACTS[connection.kind];
    throw new AppError('unavailable', describeFailure(label, failureOfStatus(response?.status), detail));
  }
  const models = listing.safeParse(await response.json().catch(() => null));
  if (models.success) return models.data;
  throw new AppError('unavailable', `${address} gave no list of models. Most addresses end in /v1.`);
}
