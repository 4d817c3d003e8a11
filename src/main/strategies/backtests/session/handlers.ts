import { coverageOf } from '#engine/backtest/coverage';
import { reportOf } from '#engine/backtest/report';
import { cutTape } from '#engine/backtest/tape';
import type { CallContext, HandlersFor, Input } from '#shared/catalogue';
import { backtestOperations } from '#shared/catalogue/backtests';
import type { sessionBacktestOperations } from '#shared/catalogue/session-backtests';
import { AppError } from '#shared/errors';
import { TIMEFRAME_MS, TIMEFRAMES } from '#shared/timeframes';
import { DAY_MS, MINUTE_MS, toIso } from '#shared/units';
import type { Briefs } from '../../../agents/autonomous-sessions/briefs';
import { withinHours } from '../../../agents/autonomous-sessions/cycle/hours';
import { FIRST_CAUSE } from '../../../agents/autonomous-sessions/cycle/wake';
import { transcriptPage } from '../../../agents/autonomous-sessions/views';
import type { Ai } from '../../../platform/models/ai';
import type { Provider, Providers } from '../../../platform/models/providers';
import type { Sessions } from '../../../trading/sessions/sessions';
import { isAutonomous } from '../../../trading/sessions/tables';
import type { Launcher } from '../launcher';
import { saveReport } from '../save-report';
import { setUp } from '../setup';
import type { BacktestStore } from '../store';
import { createAnswers, likelyCost, TOKENS_PER_ANSWER, tokensOf } from './answers';
import { questionAt } from './desk';
import type { RunRecord } from './record';
import { runCycles } from './run';
import { type StageNeeds, setStage } from './stage';

interface Needs extends StageNeeds {
  sessions: Sessions;
  briefs: Briefs;
  ai: Ai;
  providers: Providers;
  store: BacktestStore;
  launcher: Launcher;
  record: RunRecord;
}

export type SessionTest = Input<'run_backtest'> & { session_id: string };

/** At the very start of the history, the model would be paid to look at an empty chart. */
const USUAL_PERIOD_MS = 7 * DAY_MS;

const NO_PRICES = 'The provider has no prices, so no cost is counted and only max_cycles bounds the run.';
const MEMORY = {
  plain: 'The model may remember these prices and dates, which would flatter the result. Try it with disguise on.',
  disguised: 'The model saw shifted dates, rescaled prices and no symbol names or news. Its cycles show those prices.',
};

export function sessionRuns(needs: Needs) {
  const { sessions, briefs, providers, store, launcher, record } = needs;

  async function prepare(input: SessionTest) {
    const session = sessions.get(input.session_id);
    if (!isAutonomous(session)) {
      throw new AppError(
        'invalid_input',
        `Only an autonomous session can be backtested, and this one is ${session.kind}.`,
      );
    }
    const { brief, dataPackage, revisions } = briefs.read(session);
    const finest = TIMEFRAMES.find((frame) => dataPackage.timeframes.some(({ timeframe }) => timeframe === frame));
    const market = {
      symbol: session.symbol,
      account_id: session.accountId,
      timeframe: input.timeframe ?? finest ?? 'M15',
    };
    const setup = await setUp(needs, { ...input, ...market, usualMs: USUAL_PERIOD_MS });
    const [provider, fallback] = providers.chain('backtests', session.autopilot) as [Provider, Provider?];
    return {
      session,
      revisions,
      provider,
      fallback,
      script: { setup, brief, dataPackage, contextIds: session.autopilot.context_ids, disguise: input.disguise },
    };
  }

  async function run(input: SessionTest, context: CallContext) {
    const { session, revisions, provider, fallback, script } = await prepare(input);
    const { setup } = script;
    const { name, id: sessionId, revision } = session;
    const subject = { kind: 'session' as const, name, sessionId, revision, strategyId: null, params: {} };
    return launcher.launch(subject, setup, { ...context, seconds: input.wait_seconds }, async (id, job) => {
      job.progress(null, 'Reading bars');
      const stage = await setStage(needs, script, job.signal);
      const coverageUntil = (to: number) => ({
        source: setup.source.kind,
        ...coverageOf(cutTape(stage.tape, setup.from, to).tape, setup.from),
      });
      const memory = input.disguise ? MEMORY.disguised : MEMORY.plain;
      store.update(id, { coverage: coverageUntil(setup.to), notes: [...stage.notes, memory] });

      const terms = { provider, fallback, budgetUsd: input.budget_usd, reuse: input.reuse_answers };
      const answers = createAnswers(needs, { ...terms, signal: job.signal });
      const onCycle = record.addCycle.bind(null, id);
      const maxCycles = input.max_cycles;
      const cutShort = await runCycles({ session, revisions, stage, answers, maxCycles, onCycle }, job);

      const { time } = stage.simulation;
      const { asked, reused, paidUsd } = answers.tally;
      const notes = [
        `${provider.model} gave ${asked} new answers, for ${paidUsd.toFixed(3)} USD, and ${reused} came from the record.`,
        ...(provider.input_usd_per_million === null || provider.output_usd_per_million === null ? [NO_PRICES] : []),
        ...(cutShort ? [`The test ended early, at ${toIso(time)}: ${cutShort}.`] : []),
      ];
      store.update(id, { coverage: coverageUntil(time), notes });
      await saveReport(store, id, reportOf(stage.simulation.finish(), setup.terms, []));
    });
  }

  const handlers: HandlersFor<typeof sessionBacktestOperations> = {
    async estimate_session_backtest(input, { signal }) {
      const { session, provider, script } = await prepare({
        ...backtestOperations.run_backtest.input.parse(input),
        ...input,
      });
      const stage = await setStage(needs, script, signal);
      const { tape, firstIndex } = stage;
      // The last bar has the most history behind it, and so the longest prompt.
      stage.simulation.advance(tape.bars.time.length - 1);
      const { question } = await questionAt(stage, FIRST_CAUSE, []);
      const { hours, min_wake_minutes, max_wake_minutes } = session.autopilot;
      const barMs = TIMEFRAME_MS[tape.timeframe];
      const bars = tape.bars.time.subarray(firstIndex).filter((time) => withinHours(hours, time + barMs)).length;
      const every = (minutes: number) =>
        Math.min(input.max_cycles, Math.ceil(bars / Math.ceil((minutes * MINUTE_MS) / barMs)));
      const cycles = { least: every(max_wake_minutes), most: every(min_wake_minutes) };
      const each = likelyCost(provider, question);
      return {
        model: provider.model,
        tokens_per_cycle: tokensOf(question) + TOKENS_PER_ANSWER,
        cycles,
        cost_usd: each === null ? null : { least: each * cycles.least, most: each * cycles.most },
        notes: [
          'The model chooses how often it wakes. Fills, closes and a model that thinks at length add to this.',
          ...(each === null ? [NO_PRICES] : []),
          ...stage.notes,
        ],
      };
    },

    list_backtest_cycles({ backtest_id, ...request }) {
      const { id, kind } = store.get(backtest_id);
      if (kind !== 'session') throw new AppError('invalid_input', 'Only a session’s backtest has cycles.');
      return record.page(id, request);
    },

    get_backtest_cycle({ backtest_id, cycle_id, offset }) {
      const { cycle, transcript } = record.cycle(store.get(backtest_id).id, cycle_id);
      return { cycle, ...transcriptPage(transcript, offset) };
    },

    get_backtest_transcript: ({ backtest_id, cycle_id }) => ({
      transcript: record.cycle(store.get(backtest_id).id, cycle_id).transcript,
    }),
  };
  return { run, handlers };
}
