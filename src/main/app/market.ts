import { candleHandlers } from '../market/candle-handlers';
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
  return {
    ...parts,
    calendar: news.calendar,
    handlers: {
      ...parts.handlers,
      ...symbolHandlers(venues),
      ...candleHandlers(venues, history),
      ...newsHandlers(venues, news, calendarFeed),
    },
  };
}
