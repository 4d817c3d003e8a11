import { hash } from 'node:crypto';
import type { Providers } from '../../platform/models/providers';
import type { Session } from '../sessions/tables';

export interface PinnedModel {
  name: string;
  /** Of all that decides who answers. It is hashed, since a command line may hold a key. */
  identity: string;
}

/** The model that a session asks, and then its fallback, whether it names them or takes the usual ones. */
export const modelsOf = (providers: Providers, { autopilot }: Session): PinnedModel[] =>
  (autopilot ? providers.resolve('sessions', autopilot) : []).map(({ name, kind, base_url, model, command }) => ({
    name: `${model} (${name})`,
    identity: hash('sha256', JSON.stringify([kind, base_url, model, command])),
  }));

const spell = (models: PinnedModel[]) => models.map(({ name }) => name).join(' with the fallback ') || 'none';

/** How the models differ, in words. Null where they are the same. */
export function modelChange(signed: PinnedModel[], present: PinnedModel[]): string | null {
  const identities = (models: PinnedModel[]) => models.map(({ identity }) => identity).join();
  if (identities(signed) === identities(present)) return null;
  const [before, after] = [spell(signed), spell(present)];
  return before === after
    ? `Its model changed: ${after} has another address or command.`
    : `Its model changed from ${before} to ${after}.`;
}
