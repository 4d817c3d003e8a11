import { SYSTEM } from '#shared/actor';
import type { HandlersFor } from '#shared/catalogue';
import type { Analysis, analysisOperations } from '#shared/catalogue/context';
import { AppError, hasCode } from '#shared/errors';
import type { LayerKind } from '#shared/library-kinds';
import { MINUTE_MS } from '#shared/units';
import type { Layers } from '../../library/layers';
import type { Skills } from '../../library/skills';
import type { Venues } from '../../markets/accounts/venues';
import type { Feed } from '../../markets/brokers/broker';
import { pageOf } from '../../platform/db/paging';
import type { Foundation } from '../../platform/events/foundation';
import type { Jobs } from '../../platform/jobs/jobs';
import type { Ai } from '../../platform/models/ai';
import type { Providers } from '../../platform/models/providers';
import type { ObserveMarket } from '../data-packages/market';
import { analysisView, createAnalyses } from './analyses';
import { createGenerator } from './generator';
import { type Moment, momentOf } from './moment';
import { createPreparation } from './preparation';
import { createProfiles } from './profiles';
import { createSentiment } from './sentiment';
import type { SourceNeeds } from './sources';

/** Bounds what a fast replay, or a provider that keeps failing, can spend. */
const MIN_REFRESH_PAUSE_MS = 5 * MINUTE_MS;

interface Needs extends Foundation, SourceNeeds {
  venues: Venues;
  jobs: Jobs;
  ai: Ai;
  providers: Providers;
  skills: Skills;
  layers: Layers;
  observeMarket: ObserveMarket;
}

export type Context = ReturnType<typeof createContext>['context'];

const readingOf = (analysis: Analysis | null | undefined) =>
  analysis && { written_as_of: analysis.as_of, analysis: analysis.text, could_not_know: analysis.could_not_know };

/** The three context layers: their tools, and what a session reads of them. */
export function createContext(needs: Needs) {
  const { layers, clock, log } = needs;
  const analyses = createAnalyses(needs);
  const parts = { ...needs, analyses, generate: createGenerator({ ...needs, analyses }) };
  const [preparation, profiles, sentiment] = [createPreparation(parts), createProfiles(parts), createSentiment(parts)];
  const lastRefresh = new Map<string, number>();

  function refresh(id: string, account_id: string | undefined, start: (account_id: string) => void): void {
    const key = `${account_id}/${id}`;
    if (!account_id || clock.now() - (lastRefresh.get(key) ?? 0) < MIN_REFRESH_PAUSE_MS) return;
    lastRefresh.set(key, clock.now());
    try {
      start(account_id);
    } catch (err) {
      if (!(err instanceof AppError)) throw err;
      log.warn({ err, id }, 'A context layer could not be refreshed');
    }
  }

  const readers: Record<LayerKind, (id: string, moment: Moment, refreshOn?: string) => Promise<object>> = {
    async preparation_package(id, moment, refreshOn) {
      const wanted = layers.preparations.get(id);
      const { analysis, stale } = await preparation.stateOf(wanted, moment);
      if (stale && wanted.auto_refresh)
        refresh(id, refreshOn, (account_id) => preparation.start(SYSTEM, wanted, { account_id }));
      return { symbol: wanted.symbol, stale, ...readingOf(analysis) };
    },
    async instrument_profile(id, moment) {
      const profile = layers.profiles.get(id);
      const { analysis, ...measured } = await profiles.stateOf(profile, moment);
      return { symbol: profile.symbol, ...measured, commentary: profile.commentary, ...readingOf(analysis) };
    },
    async sentiment_package(id, moment, refreshOn) {
      const wanted = layers.sentiments.get(id);
      const report = sentiment.currentReport(wanted, moment);
      if (report) return { symbol: wanted.symbol, ...report.sentiment, ...readingOf(report) };
      if (wanted.auto_refresh) refresh(id, refreshOn, (account_id) => sentiment.start(SYSTEM, wanted, { account_id }));
      return { symbol: wanted.symbol, stale: 'There is no current report.' };
    },
  };

  const context = {
    /**
     * What a session reads, as it stood at the feed's time. It never waits for a model: with `refreshOn`, an
     * account's id, a stale layer that refreshes itself is written again in the background for a later cycle.
     */
    forSession(ids: readonly string[], feed: Feed, { refreshOn }: { refreshOn?: string } = {}) {
      const moment = momentOf(feed);
      return Promise.all(
        ids.map(async (id) => {
          const layer = layers.get(id);
          const content = await readers[layer.kind](id, moment, refreshOn).catch((error) => {
            if (hasCode(error, 'not_found', 'unknown_symbol')) return { unavailable: error.message };
            throw error;
          });
          return { ...layer, content: { name: layer.name, ...content } };
        }),
      );
    },

    /** What a mandate pins: each layer, its skills, and the last analysis that an agent wrote or asked for. */
    pins: (ids: readonly string[]): Record<string, number> =>
      Object.fromEntries(
        ids.flatMap((id) => {
          const { revision, skill_ids } = layers.collectionOf(id).at(id);
          const skills = skill_ids.map((skillId) => [skillId, needs.skills.revisionOf(skillId) ?? 0]);
          return [[id, revision], [`${id}/analysis`, analyses.lastByAgent(id)], ...skills];
        }),
      ),
  };

  const handlers: HandlersFor<typeof analysisOperations> = {
    list_analyses: ({ subject_id, ...request }) =>
      pageOf('analyses', analyses.page(subject_id, request), request, analysisView),
    get_analysis_prompt: ({ analysis_id }) => ({ prompt: analyses.get(analysis_id).prompt }),
    discard_analysis({ analysis_id }, { actor }) {
      analyses.discard(actor, analysis_id);
      return {};
    },
  };

  return { context, handlers: { ...handlers, ...preparation.handlers, ...profiles.handlers, ...sentiment.handlers } };
}
