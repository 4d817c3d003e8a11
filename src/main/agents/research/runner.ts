import { dirname, join } from 'node:path';
import { eq } from 'drizzle-orm';
import type { Actor } from '#shared/actor';
import type { Input } from '#shared/catalogue';
import { AppError, messageOf } from '#shared/errors';
import { fromIso, toIso } from '#shared/units';
import { type Findings, researchRuns, type WorkspaceRow } from '../../library/research-reports/tables';
import type { Skills } from '../../library/skills';
import type { Venues } from '../../markets/accounts/venues';
import { resolveSymbol } from '../../markets/brokers/symbols';
import type { Calendar } from '../../markets/calendar/calendar';
import type { ChartImage } from '../../markets/prices/chart-image/chart-image';
import type { Uses } from '../../platform/events/foundation';
import type { JobContext, Jobs } from '../../platform/jobs/jobs';
import { type Ai, costOf } from '../../platform/models/ai';
import type { Providers } from '../../platform/models/providers';
import { drawCharts, folderOf, saveFolder } from './folder';
import { gatherMaterial } from './material';
import { study } from './study';

export interface RunnerNeeds extends Uses<'db' | 'changes' | 'newId' | 'databasePath'> {
  venues: Venues;
  calendar: Calendar;
  chartImage: ChartImage;
  skills: Skills;
  providers: Providers;
  ai: Ai;
  jobs: Jobs;
}

export function createRunner(needs: RunnerNeeds) {
  const { db, changes, jobs } = needs;
  const root = join(dirname(needs.databasePath), 'research');

  return function startRun(workspace: WorkspaceRow, input: Input<'start_research_run'>, actor: Actor) {
    const { feed } = needs.venues.get(workspace.accountId);
    const now = feed.now();
    const asOf = input.as_of ? fromIso(input.as_of) : now;
    if (asOf > now)
      throw new AppError('invalid_input', `as_of is later than the market’s time, ${toIso(now)}.`, {
        field: 'as_of',
        plain: `That is later than the market’s time, ${toIso(now)}.`,
      });
    const skills = [...new Set(input.skill_ids)].map((id) => needs.skills.get(id));
    // With no provider the caller is told now, and not by a failed job.
    needs.providers.chain('generations');
    const id = needs.newId('run');
    const question = input.question ?? null;

    async function work(job: JobContext) {
      job.progress(0, 'Reading the candles');
      const symbol = await resolveSymbol(feed, workspace.symbol);
      const backdated = asOf < now || feed.kind() === 'replay';
      const material = await gatherMaterial({ feed, calendar: needs.calendar }, { symbol, asOf, backdated });
      const charts = await drawCharts(needs.chartImage, material);
      const images = input.with_images ? [...charts.values()] : [];
      const { report, steps, attempts } = await study(needs.ai, { material, question, skills, images }, job);

      const folder = folderOf(root, material, id);
      const model = attempts.at(-1)?.model ?? null;
      const findings: Findings = {
        report,
        steps,
        model,
        cost_usd: costOf(attempts),
        folder,
        notes: [...material.gaps],
      };
      // The report has been paid for, so a folder that cannot be written does not lose it.
      await saveFolder(folder, material, report, charts).catch((error) => {
        findings.folder = null;
        findings.notes.push(`Its folder could not be saved: ${messageOf(error)}`);
      });
      changes.commit(() => {
        db.update(researchRuns).set({ findings }).where(eq(researchRuns.id, id)).run();
        changes.record(actor, 'research.reported', id);
      });
      return { run_id: id };
    }

    return changes.commit(() => {
      const jobId = jobs.start(
        { kind: 'research', title: `Research ${workspace.symbol}`, actor, subjectId: workspace.id },
        work,
      );
      db.insert(researchRuns)
        .values({
          id,
          workspaceId: workspace.id,
          jobId,
          feed: feed.kind(),
          question,
          asOf,
          skills: skills.map(({ name }) => name),
        })
        .run();
      changes.record(actor, 'research.started', id, { symbol: workspace.symbol });
      return { run_id: id, job_id: jobId };
    });
  };
}
