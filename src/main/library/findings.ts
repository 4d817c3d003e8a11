import type { AutopilotSettings } from '#shared/autopilot';
import type { FeedKind } from '#shared/trading';
import { type EpochMs, fromIso, toIso } from '#shared/units';
import type { Learnings } from './learnings';

/** A research report or a learning, as a session is given it. */
export interface Finding {
  kind: 'research_report' | 'learning';
  id: string;
  name: string;
  revision: number;
  /** It could not have been known before this market time. */
  asOf: EpochMs;
  /** The prices that it came from; null if it came from none. */
  feed: FeedKind | null;
  content: object;
}

export interface Reports {
  /** Throws unless the run has a report. */
  get(runId: string): Finding;
  has(runId: string): boolean;
}

export interface Market {
  now(): EpochMs;
  kind(): FeedKind;
}

/** Why a session on this market is not shown a finding, or null if it is. */
function whyUnread({ name, asOf, feed }: Finding, market: Market): string | null {
  const isSimulated = market.kind() === 'simulated';
  if (feed !== null && (feed === 'simulated') !== isSimulated) {
    const [its, these] = isSimulated ? ['real', 'simulated'] : ['simulated', 'real'];
    return `“${name}” comes from ${its} prices, so it is not read on ${these} ones.`;
  }
  return asOf > market.now() ? `“${name}” is read only from ${toIso(asOf)}, since it was not known before.` : null;
}

export const knownOn = (market: Market, findings: readonly Finding[]): Finding[] =>
  findings.filter((finding) => whyUnread(finding, market) === null);

export const unreadOn = (market: Market, findings: readonly Finding[]): string[] =>
  findings.flatMap((finding) => whyUnread(finding, market) ?? []);

type Given = Pick<AutopilotSettings, 'research_run_ids' | 'learning_ids'>;

export type Findings = ReturnType<typeof createFindings>;

export function createFindings({ learnings, reports }: { learnings: Learnings; reports: Reports }) {
  function learningWith(id: string): Finding {
    const { name, revision, text, symbol, source, as_of, updated_at, updated_by } = learnings.get(id);
    const saved = { saved_by: updated_by.kind === 'person' ? 'the trader' : 'an agent', saved_as_of: as_of };
    return {
      ...{ kind: 'learning', id, name, revision, asOf: fromIso(as_of ?? updated_at), feed: source?.feed ?? null },
      content: { name, symbol, source: source?.title ?? null, ...saved, finding: text },
    };
  }

  return {
    /** Throws when one is gone. */
    of: ({ research_run_ids, learning_ids }: Given): Finding[] => [
      ...research_run_ids.map(reports.get),
      ...learning_ids.map(learningWith),
    ],

    /** What a mandate pins. A report never changes, so its pin only says that it is still there. */
    pins: ({ research_run_ids, learning_ids }: Given): [id: string, revision: number][] => [
      ...research_run_ids.map((id): [string, number] => [id, Number(reports.has(id))]),
      ...learning_ids.map((id): [string, number] => [id, learnings.at(id).revision]),
    ],
  };
}
