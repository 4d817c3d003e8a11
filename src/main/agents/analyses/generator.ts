import type { z } from 'zod';
import type { Actor } from '#shared/actor';
import { AppError, messageOf } from '#shared/errors';
import { toIso } from '#shared/units';
import type { Skills } from '../../library/skills';
import type { Venues } from '../../markets/accounts/venues';
import type { Jobs } from '../../platform/jobs/jobs';
import type { Ai } from '../../platform/models/ai';
import type { Providers } from '../../platform/models/providers';
import type { Analyses, Subject, Written } from './analyses';
import { type Moment, momentOf } from './moment';
import { buildPrompt, type Material } from './prompt';

const MAX_TEXT_CHARACTERS = 8000;

/** What one layer asks of the model, and how it reads the answer. */
export interface Assignment<Answer> {
  task: string;
  instructions: string;
  materials: Material[];
  images?: Uint8Array[];
  couldNotKnow: string[];
  schema: z.ZodType<Answer>;
  read(answer: Answer): Written;
}

export interface GenerationRequest {
  as_of?: string | undefined;
  account_id?: string | undefined;
  skill_ids?: string[] | undefined;
}

interface Needs {
  venues: Venues;
  jobs: Jobs;
  ai: Ai;
  providers: Providers;
  skills: Skills;
  analyses: Analyses;
}

export type Generate = ReturnType<typeof createGenerator>;

const cutOffOf = ({ asOf }: Moment): string =>
  `Prices and calendar results after ${toIso(asOf)} were withheld. The model’s training, the instructions and the skills may still hold hindsight.`;

/** Runs the model for any layer, as a job whose result names the analysis. */
export function createGenerator({ venues, jobs, ai, providers, skills, analyses }: Needs) {
  const running = new Map<string, string>();

  function requireProvider(): void {
    try {
      providers.chain('generations');
    } catch (error) {
      const without = 'Without one, an agent can write the text itself: see the documentation on context.';
      throw new AppError('conflict', `${messageOf(error)} ${without}`);
    }
  }

  return <Answer>(
    actor: Actor,
    subject: Subject,
    { as_of, account_id, skill_ids }: GenerationRequest,
    assign: (moment: Moment, signal: AbortSignal) => Promise<Assignment<Answer>>,
  ): string => {
    const venue = venues.get(account_id);
    const key = JSON.stringify([subject.id, subject.revision, venue.account.id, as_of, skill_ids]);
    const same = running.get(key);
    if (same) return same;
    const moment = momentOf(venue.feed, as_of);
    const chosen = skill_ids?.map((id) => skills.get(id)) ?? subject.skill_ids.flatMap((id) => skills.find(id) ?? []);
    requireProvider();

    const job = { kind: 'generation', title: `Generate “${subject.name}”`, actor, subjectId: subject.id };
    const jobId = jobs.start(job, async ({ signal, progress }) => {
      try {
        progress(null, 'Gathering');
        const { task, instructions, materials, images, schema, ...assignment } = await assign(moment, signal);
        const guidance: Material[] = [
          ['instructions', instructions],
          ...chosen.map(({ body }): Material => ['skill', body]),
        ];
        const { system, prompt } = buildPrompt(task, moment.asOf, guidance, materials);
        progress(null, 'Waiting for the model');
        const { value, attempts } = await ai.ask({ feature: 'generations', system, prompt, images, schema, signal });
        const { text, couldNotKnow = [], ...written } = assignment.read(value);
        const cut = text.length > MAX_TEXT_CHARACTERS ? [`Its text was cut at ${MAX_TEXT_CHARACTERS} characters.`] : [];
        const { id } = analyses.add(actor, subject, moment, {
          ...written,
          text: text.slice(0, MAX_TEXT_CHARACTERS),
          couldNotKnow: [
            ...(moment.isLive ? [] : [cutOffOf(moment)]),
            ...assignment.couldNotKnow,
            ...couldNotKnow,
            ...cut,
          ],
          model: attempts.at(-1)?.model ?? null,
          prompt: `${system}\n\n${prompt}`,
        });
        return { analysis_id: id, subject_id: subject.id };
      } finally {
        running.delete(key);
      }
    });
    running.set(key, jobId);
    return jobId;
  };
}
