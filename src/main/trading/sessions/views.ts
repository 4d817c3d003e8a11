import type { SessionView } from '#shared/catalogue/sessions';
import { moneyKindOf } from '#shared/trading';
import { toIso } from '#shared/units';
import type { Account } from '../../markets/accounts/tables';
import type { Session } from './tables';

export const sessionRow = (session: Session, account: Account): Omit<SessionView, 'instructions'> => ({
  id: session.id,
  name: session.name,
  kind: session.kind,
  state: session.state,
  state_reason: session.stateReason,
  account_id: session.accountId,
  mode: session.mode,
  money: moneyKindOf(account.label, session.mode),
  symbol: session.symbol,
  other_symbols: session.otherSymbols,
  data_package_id: session.dataPackageId,
  playbook_ids: session.playbookIds,
  idea_ids: session.ideaIds,
  autopilot: session.autopilot,
  revision: session.revision,
  archived: session.archivedAt !== null,
  created_by: session.createdBy,
  created_at: toIso(session.createdAt),
});

export const sessionView = (session: Session, account: Account): SessionView => ({
  ...sessionRow(session, account),
  instructions: session.instructions,
});
