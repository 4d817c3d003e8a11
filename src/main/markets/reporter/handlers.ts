import { globSync } from 'node:fs';
import { join } from 'node:path';
import { UTC, zoneNamed } from '#engine/zones';
import type { HandlersFor, Input } from '#shared/catalogue';
import { IMPACTS } from '#shared/catalogue/news';
import type { reporterOperations } from '#shared/catalogue/reporter';
import { AppError, notFound } from '#shared/errors';
import { DAY_MS, type EpochMs, fromIso, toIso, WEEK_MS } from '#shared/units';
import { pageOfList, WHOLE_LIST } from '../../platform/db/paging';
import type { Accounts } from '../accounts/accounts';
import type { Account } from '../accounts/tables';
import type { Venues } from '../accounts/venues';
import { TIMEFRAME_CODES } from '../brokers/mt5/bar-cache';
import { fromSeconds, type Row, toSeconds } from '../brokers/mt5/mailbox';
import { terminalOf } from '../brokers/mt5/setup/terminal';
import type { Terminals } from '../brokers/mt5/setup/terminals';
import { resolveSymbol } from '../brokers/symbols';
import { type CalendarStore, eventView, isOfCurrencies } from '../calendar/calendar';
import { checkPeriod } from '../calendar/period';
import { weekEnd, weekStart } from '../calendar/weeks';
import { eventOf } from './events';
import { createQuestions, type QuestionNeeds } from './questions';

const MAX_RANGE_DAYS = 31;
const OURS = ['CountersignGuard', 'CountersignReporter'];

interface Needs extends QuestionNeeds {
  accounts: Accounts;
  venues: Venues;
  terminals: Terminals;
}

function inputRow(value: Input<'compute_custom_indicator'>['inputs'][number]): Row {
  if (typeof value === 'object') return ['double', value.double];
  if (typeof value === 'number') return [Number.isInteger(value) ? 'whole' : 'double', value];
  return typeof value === 'boolean' ? ['bool', Number(value)] : ['text', value];
}

export function reporterHandlers(needs: Needs, news: CalendarStore): HandlersFor<typeof reporterOperations> {
  const { clock, accounts, venues, terminals, programs } = needs;
  const { ask, isRunning } = createQuestions(needs);

  /** Only these can be run, and nothing but a person puts a file there. */
  const indicatorsOf = (account: Account) =>
    globSync('**/*.ex5', { cwd: join(programs.dataFolderOf(account), 'MQL5', 'Indicators') })
      .map((path) => path.replaceAll('\\', '/').slice(0, -'.ex5'.length))
      .sort();

  /** A day more is asked for on each side, since an all-day event moves to its own country's midnight. */
  async function eventsOf(account: Account, from: EpochMs, to: EpochMs, signal: AbortSignal) {
    const rows = await ask(account, [['calendar', toSeconds(from - DAY_MS), toSeconds(to + DAY_MS)]], signal);
    if (rows.length === 0)
      throw new AppError('unavailable', 'The terminal’s calendar is empty for those days. Some brokers switch it off.');
    return rows
      .map(eventOf)
      .filter(({ time }) => from <= time && time < to)
      .sort((a, b) => a.time - b.time);
  }

  return {
    async list_account_strategies({ account_id }, { signal }) {
      const account = accounts.get(account_id);
      const experts = (await ask(account, [['charts']], signal)).map(([, name = '', symbol = '', period = '']) => ({
        name,
        symbol,
        timeframe: period.replace('PERIOD_', ''),
        ours: OURS.includes(name),
      }));
      return { account_id: account.id, experts, ...WHOLE_LIST };
    },

    async get_terminal_calendar({ account_id, currencies = [], min_impact = 'holiday', ...input }, { signal }) {
      const account = accounts.get(account_id);
      const from = input.from ? fromIso(input.from) : weekStart(clock.now());
      const to = input.to ? fromIso(input.to) : from + WEEK_MS;
      checkPeriod(from, to, MAX_RANGE_DAYS);
      const wanted = currencies.map((code) => code.toUpperCase());
      const events = (await eventsOf(account, from, to, signal))
        .filter(({ impact }) => IMPACTS.indexOf(impact) >= IMPACTS.indexOf(min_impact))
        .filter((event) => isOfCurrencies(event, wanted));
      return { account_id: account.id, ...pageOfList('events', events.map(eventView), input) };
    },

    async import_terminal_calendar({ account_id }, { actor, signal }) {
      const now = clock.now();
      const events = await eventsOf(accounts.get(account_id), weekStart(now), weekEnd(weekEnd(now)), signal);
      return { events: events.length, weeks: news.store(events, actor, 'imported').size };
    },

    list_custom_indicators: ({ account_id, ...page }) =>
      pageOfList(
        'indicators',
        indicatorsOf(accounts.get(account_id)).map((name) => ({ name })),
        page,
      ),

    async compute_custom_indicator({ account_id, timeframe, inputs, count, ...wish }, { signal }) {
      const { account, feed } = venues.get(account_id);
      const spelt = wish.indicator
        .replaceAll('\\', '/')
        .replace(/\.ex5$/i, '')
        .toLowerCase();
      const indicator = indicatorsOf(account).find((name) => name.toLowerCase() === spelt);
      if (!indicator) throw notFound('indicator', wish.indicator, 'list_custom_indicators');
      const symbol = await resolveSymbol(feed, wish.symbol);
      // From the root, or the terminal would look in the reporter's own folder first.
      const path = `\\Indicators\\${indicator.replaceAll('/', '\\')}.ex5`;
      const question = [
        ['indicator', symbol, TIMEFRAME_CODES[timeframe], count],
        ['text', path],
        ...inputs.map(inputRow),
      ];
      const [times = [], ...buffers] = (await ask(account, question, signal)).map((row) => row.slice(1));
      const zone = zoneNamed(terminalOf(account)?.timezone ?? UTC.name);
      return {
        account_id: account.id,
        symbol,
        timeframe,
        indicator,
        columns: ['time', ...buffers.map((_, index) => `buffer_${index}`)],
        rows: times.map((time, bar) => [
          toIso(zone.toUtc(fromSeconds(time))),
          ...buffers.map((values) => (values[bar] ? Number(values[bar]) : null)),
        ]),
        notes: times.length < count ? [`The terminal has only ${times.length} bars of it.`] : [],
      };
    },

    get_reporter({ account_id }) {
      const account = accounts.get(account_id);
      const folder = terminalOf(account) && terminals.of(account).dataFolder();
      const running = folder !== null && isRunning(account, folder);
      const state = running
        ? { detail: 'It answers within about a second.', fix: null }
        : { detail: 'It is on no chart of this login.', fix: programs.howToAttach('reporter') };
      return {
        running,
        checks: [programs.checkInstalled('reporter', folder), { name: 'Running', ok: running, ...state }],
      };
    },
  };
}
