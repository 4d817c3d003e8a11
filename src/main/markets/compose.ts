import { only } from '#shared/records';
import { PRACTICE_ACCOUNT_ID } from '#shared/trading';
import type { UpToPlatform } from '../platform/compose';
import { createAccounts } from './accounts/accounts';
import { accountHandlers } from './accounts/handlers';
import { createPythonSetup } from './accounts/python-setup';
import { createTerminalChecks } from './accounts/terminal-checks';
import { terminalHandlers } from './accounts/terminal-handlers';
import { createTerminalPrograms } from './accounts/terminal-programs';
import { createTerminals } from './accounts/terminals';
import { type Connectors, createVenues } from './accounts/venues';
import { createPracticeBroker } from './brokers/practice/practice-broker';
import { createCalendar } from './calendar/calendar';
import { startCalendarFeed } from './calendar/feed';
import { newsHandlers } from './calendar/handlers';
import { setAsideDamagedBars } from './prices/bar-damage';
import { openBarStore } from './prices/bar-store';
import { candleHandlers } from './prices/candle-handlers';
import { chartHandlers } from './prices/chart-handlers';
import { createChartImages } from './prices/chart-image/chart-image';
import { createHistory } from './prices/history';
import { historyHandlers } from './prices/history-handlers';
import { importHandlers } from './prices/import/handlers';
import { indicatorHandlers } from './prices/indicator-handlers';
import { symbolHandlers } from './prices/symbol-handlers';
import { reporterHandlers } from './reporter/handlers';

export type UpToMarkets = UpToPlatform & { markets: ReturnType<typeof composeMarkets>['markets'] };

/** Stands between the app and each broker adapter. */
export type Wrapping = { wrapConnectors?(connectors: Connectors): Connectors };

export const needsOfMarkets = ({ host, platform }: UpToPlatform & { host: Wrapping }) => ({
  ...platform.base,
  ...only(host, 'databasePath', 'installDir', 'env', 'wrapConnectors', 'hasOpenBusiness'),
  ...only(platform, 'diskRoom', 'setAside', 'inbox', 'jobs', 'settings'),
});

/** The brokers' sending halves are returned apart from the area, so that no other is given them by accident. */
export function composeMarkets(needs: ReturnType<typeof needsOfMarkets>) {
  const barsPath = `${needs.databasePath}.bars`;
  setAsideDamagedBars(barsPath, needs.setAside);
  const barStore = openBarStore(barsPath, { isDiskLow: needs.diskRoom.isLow });
  needs.onClose(barStore.close);
  const history = createHistory(barStore.shelf('import'));
  const practice = createPracticeBroker({ ...needs, history });

  const own = { ...needs, history, accounts: createAccounts(needs), python: createPythonSetup(needs) };
  const terminals = createTerminals({ ...own, shelfFor: barStore.shelf });
  const adapters: Connectors = { practice: () => practice, mt5: terminals.connect };
  const connectors = needs.wrapConnectors?.(adapters) ?? adapters;
  const { venues, senderOf, close } = createVenues({ ...own, connectors });
  needs.onClose(close);
  // An import cleans up in the bar store, so it must end before that closes.
  needs.onClose(needs.jobs.close);

  const checkTerminals = createTerminalChecks({ ...own, terminals });
  const programs = createTerminalPrograms({ ...own, terminals });
  const news = createCalendar(needs);
  const calendarFeed = startCalendarFeed(needs, news);
  needs.onClose(calendarFeed.close);
  const chartImage = createChartImages(needs.installDir);
  const parts = { ...own, venues, terminals, checkTerminals, chartImage, calendar: news.calendar };
  const practiceIsBusy = () => needs.hasOpenBusiness({ accountId: PRACTICE_ACCOUNT_ID });

  const markets = {
    ...only(parts, 'accounts', 'venues', 'history', 'checkTerminals', 'chartImage', 'calendar'),
    programs,
    // Without `connect`, which gives a whole broker.
    terminals: only(terminals, 'of'),
    handlers: {
      ...accountHandlers(parts),
      ...terminalHandlers(parts),
      ...programs.handlers,
      ...reporterHandlers({ ...parts, programs }, news),
      ...historyHandlers({ ...parts, replay: practice.replay, practiceIsBusy }),
      ...importHandlers(parts),
      ...symbolHandlers(venues),
      ...candleHandlers(venues, history),
      ...indicatorHandlers(venues, chartImage),
      ...chartHandlers(parts),
      ...newsHandlers(venues, news, calendarFeed),
    },
  };
  return { markets, senderOf };
}
