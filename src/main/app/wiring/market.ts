import { createCalendar } from '../../markets/calendar/calendar';
import { startCalendarFeed } from '../../markets/calendar/feed';
import { newsHandlers } from '../../markets/calendar/handlers';
import { candleHandlers } from '../../markets/prices/candle-handlers';
import { chartHandlers } from '../../markets/prices/chart-handlers';
import { createChartImages } from '../../markets/prices/chart-image/chart-image';
import { indicatorHandlers } from '../../markets/prices/indicator-handlers';
import { symbolHandlers } from '../../markets/prices/symbol-handlers';
import type { WithHistory } from './history';

export type WithMarket = ReturnType<typeof composeMarket>;

export function composeMarket(parts: WithHistory) {
  const { venues, history } = parts;
  const news = createCalendar(parts);
  const calendarFeed = startCalendarFeed(parts, news);
  parts.onClose(calendarFeed.close);
  const chartImage = createChartImages(parts.installDir);
  return {
    ...parts,
    calendar: news.calendar,
    chartImage,
    handlers: {
      ...parts.handlers,
      ...symbolHandlers(venues),
      ...candleHandlers(venues, history),
      ...indicatorHandlers(venues, chartImage),
      ...chartHandlers(parts),
      ...newsHandlers(venues, news, calendarFeed),
    },
  };
}
