import { candleHandlers } from '../market/candle-handlers';
import { chartHandlers } from '../market/chart-handlers';
import { createChartImages } from '../market/chart-image/chart-image';
import { indicatorHandlers } from '../market/indicator-handlers';
import { symbolHandlers } from '../market/symbol-handlers';
import { createCalendar } from '../news/calendar';
import { startCalendarFeed } from '../news/feed';
import { newsHandlers } from '../news/handlers';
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
