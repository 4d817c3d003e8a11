import { type HostedKind, PROVIDER_FACTS } from '#shared/catalogue/providers';
import { AppError } from '#shared/errors';
import { SECOND_MS } from '#shared/units';
import { CLIENTS, fetchInPlace } from './clients';
import { failureOfConnection, failureOfResponse, wrongAddress } from './diagnose';
import { describeFailure, type Failure } from './failures';
import { addressOf, type Connection } from './providers';

const TIMEOUT_MS = 15 * SECOND_MS;

/** What a service says in an error may repeat the key, so none of its words are passed on. */
export async function readModels(connection: Connection & { kind: HostedKind }, key: string) {
  const { listPath, listHeaders, listing } = CLIENTS[connection.kind];
  const address = addressOf(connection);
  const refuse = ({ failure, message }: Failure): never => {
    throw new AppError('unavailable', describeFailure(PROVIDER_FACTS[connection.kind].label, failure, message));
  };
  const response = await fetchInPlace(`${address}${listPath}`, {
    headers: listHeaders(key),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error: unknown) => refuse(failureOfConnection(address, error)));
  const { status, ok } = response;
  const noList = wrongAddress(address, 'gives no list of models');
  if (ok) return listing.safeParse(await response.json().catch(() => null)).data ?? refuse(noList);
  if (status === 404) return refuse(noList);
  const refusal = {
    status,
    headers: Object.fromEntries(response.headers),
    body: await response.text().catch(() => ''),
  };
  return refuse(failureOfResponse(address, refusal, `${address} answered with status ${status}.`));
}
