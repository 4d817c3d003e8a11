import type { Auditor, Scene } from '../scene';
import { authorityAudit } from './authority';
import { breachAudit } from './breach';
import { copiesAudit } from './copies';
import { flattenGoal, goalAudit } from './goals';
import { auditHeadroom } from './headroom';
import { ledgerAudit } from './ledger';
import { outcomesAudit } from './outcomes';
import type { Permits } from './permits';
import { reversalsAudit } from './reversals';
import { siblingsAudit } from './siblings';
import { stopsAudit } from './stops';
import { targetsAudit } from './targets';

/** Judges a seed from the broker's side and the trader's. It shares no logic with the app. */
export function startAudit(scene: Scene, lastChange: number, log: (...what: unknown[]) => void) {
  const { market, records } = scene;
  const breaches = new Map(market.accounts.map((account) => [account, breachAudit(scene, account)]));
  const permits: Permits = new Map();
  const auditors: Auditor[] = [
    authorityAudit(scene, permits, (account) => breaches.get(account)?.hasBreached() === true),
    outcomesAudit(scene),
    copiesAudit(scene),
    ledgerAudit(scene),
    stopsAudit(scene),
    reversalsAudit(scene),
    ...[...breaches].flatMap(([account, { auditor, goal }]) => [
      auditor,
      siblingsAudit(scene, account, permits),
      targetsAudit(scene, account, permits),
      goalAudit(scene, goal),
      goalAudit(scene, flattenGoal(scene, account)),
    ]),
  ];
  for (const account of market.accounts) auditHeadroom(scene, account);
  let seen = lastChange;

  return {
    /** Call it after each of the app's transactions. */
    committed(): void {
      for (const change of records.changesAfter(seen)) {
        seen = change.seq;
        const message = change.action === 'message.posted' ? records.message(change.subject) : null;
        log(message ?? change);
        for (const auditor of auditors) {
          if (message) auditor.posted?.(message);
          else auditor.changed?.(change);
        }
      }
    },
    ticking: () => auditors.flatMap((auditor) => auditor.ticking?.() ?? []),
    owed: (traderHasAnswered: boolean) => auditors.flatMap((auditor) => auditor.owed?.(traderHasAnswered) ?? []),
  };
}
