import { and, desc, eq, isNotNull, sql } from 'drizzle-orm';
import { AppError, notFound } from '#shared/errors';
import { formatMinute } from '#shared/format';
import { toIso } from '#shared/units';
import type { Uses } from '../../platform/events/foundation';
import type { Finding } from '../findings';
import { researchRuns as runs, researchWorkspaces as workspaces } from './tables';

/** A session pays for the text in every cycle. */
const MAX_READ_CHARACTERS = 12_000;
const MAX_LISTED = 500;

const about = {
  id: runs.id,
  feed: runs.feed,
  asOf: runs.asOf,
  question: runs.question,
  symbol: workspaces.symbol,
  accountId: workspaces.accountId,
};

function nameOf({ symbol, asOf, question }: { symbol: string; asOf: number; question: string | null }): string {
  const asked = question ? `: ${question.replace(/\s+/g, ' ').slice(0, 80).toWellFormed()}` : '';
  return `Research on ${symbol} at ${formatMinute(asOf)} UTC${asked}`;
}

export type ResearchReports = ReturnType<typeof createReports>;

/** The runs that have ended in a report, for the sessions and learnings that name them. */
export function createReports({ db }: Uses<'db'>) {
  const inWorkspace = eq(workspaces.id, runs.workspaceId);
  const withId = eq(runs.id, sql.placeholder('id'));
  const readOne = db
    .select({ ...about, findings: runs.findings })
    .from(runs)
    .innerJoin(workspaces, inWorkspace)
    .where(withId)
    .prepare();
  const findFinished = db
    .select({ id: runs.id })
    .from(runs)
    .where(and(withId, isNotNull(runs.findings)))
    .prepare();

  function finished(id: string) {
    const run = readOne.get({ id });
    if (!run) throw notFound('research run', id, 'list_research_runs');
    if (run.findings) return { ...run, name: nameOf(run), findings: run.findings };
    throw new AppError('conflict', `The research run "${id}" has no report. Call get_research_run for its state.`, {
      plain: 'That study has no report.',
    });
  }

  return {
    finished,
    has: (id: string): boolean => findFinished.get({ id }) !== undefined,

    get(id: string): Finding {
      const { name, symbol, question, asOf, feed, findings } = finished(id);
      const cut = findings.report.length > MAX_READ_CHARACTERS ? ['The report is cut short here.'] : [];
      const content = {
        ...{ symbol, question, written_by: 'a model', written_as_of: toIso(asOf) },
        report: findings.report.slice(0, MAX_READ_CHARACTERS).toWellFormed(),
        notes: [...cut, ...findings.notes],
      };
      return { kind: 'research_report', id, name, revision: 1, asOf, feed, content };
    },

    list: () =>
      db
        .select(about)
        .from(runs)
        .innerJoin(workspaces, inWorkspace)
        .where(isNotNull(runs.findings))
        .orderBy(desc(runs.seq))
        .limit(MAX_LISTED)
        .all()
        .map((run) => ({ id: run.id, name: nameOf(run), feed: run.feed })),
  };
}
