import type { HandlersFor } from '../../shared/catalogue';
import type { historyOperations } from '../../shared/catalogue/history';
import { AppError } from '../../shared/errors';
import { fromIso, toIso } from '../../shared/units';
import type { Replay } from '../brokers/practice/replay';
import { WHOLE_LIST } from '../db/paging';
import type { Uses } from '../events/foundation';
import type { ImportedHistory } from './history';
import { importFile } from './import/import-file';

interface Needs extends Uses<'changes'> {
  history: ImportedHistory;
  replay: Replay;
  practiceIsBusy(): boolean;
}

export function historyHandlers({
  changes,
  history,
  replay,
  practiceIsBusy,
}: Needs): HandlersFor<typeof historyOperations> {
  function replayView() {
    const { time, speed, paused, finished } = replay.state();
    return { replay: { market_time: toIso(time), speed, paused, finished } };
  }

  function refuseWhileBusy(): void {
    if (!practiceIsBusy()) return;
    throw new AppError(
      'conflict',
      'The practice account has trades or requests open, live or virtual. Close them before its prices change.',
    );
  }

  return {
    list_history: () => ({
      history: history.series().map(({ symbol, timeframe, timezone, bars, first, last }) => ({
        symbol,
        timeframe,
        timezone,
        bars,
        from: toIso(first),
        to: toIso(last),
      })),
      ...WHOLE_LIST,
    }),

    async import_history(input, { actor }) {
      const imported = await importFile(history, input);
      changes.record(actor, 'history.imported', imported.symbol, imported);
      return imported;
    },

    get_replay: () => (replay.position() ? replayView() : { replay: null }),

    async start_replay({ from, ...options }, { actor }) {
      refuseWhileBusy();
      await replay.start(actor, fromIso(from), options);
      return replayView();
    },

    update_replay(patch, { actor }) {
      replay.update(actor, patch);
      return replayView();
    },

    async step_replay({ bars }) {
      await replay.step(bars);
      return replayView();
    },

    async stop_replay(_input, { actor }) {
      if (!replay.position()) return {};
      refuseWhileBusy();
      await replay.stop(actor);
      return {};
    },
  };
}
