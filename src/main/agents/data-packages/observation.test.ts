import { expect, test } from 'vitest';
import { TIMEFRAMES } from '#shared/timeframes';
import { MINUTE_MS } from '#shared/units';
import { calendarWeek } from '../../../../tests/support/calendar';
import { startDesk } from '../../../../tests/support/desk';
import { NOW, startRig } from '../../../../tests/support/rig';

const symbol = 'EURUSD';

async function withPackage(content: object) {
  const rig = await startRig();
  const { data_package } = await rig.agent('create_data_package', { name: 'Test', timeframes: [], ...content });
  const gather = (more = {}) =>
    rig.agent('execute_data_package', { symbol, data_package_id: data_package.id, ...more });
  return { ...rig, id: data_package.id, gather };
}

test('the default package is compact, can be edited, and cannot be deleted', async () => {
  const { agent } = await startRig();
  const seen = await agent('execute_data_package', { symbol: 'eurusd' });
  expect(seen).toMatchObject({ symbol, feed: 'simulated', account: { balance: 100_000 }, recent_trades: [] });
  expect(JSON.stringify(seen).length).toBeLessThan(12_000);
  await agent('update_data_package', { data_package_id: 'default', include_risk: false });
  expect((await agent('get_data_package', { data_package_id: 'default' })).data_package.timeframes).toHaveLength(3);
  expect(await agent('execute_data_package', { symbol })).not.toHaveProperty('risk');
  await expect(agent('delete_data_package', { data_package_id: 'default' })).rejects.toThrow('not deleted');
  expect((await agent('list_data_packages', {})).data_packages).toMatchObject([{ id: 'default', revision: 2 }]);
});

test('the unfinished bar is marked, or left out of candles and indicators alike', async () => {
  const indicators = [{ name: 'sma', params: { period: 2 } }, { name: 'MACD' }];
  const { gather, clock } = await withPackage({ timeframes: [{ timeframe: 'H1', bars: 4, indicators }] });
  await clock.advance(20 * MINUTE_MS);
  const [forming] = (await gather()).timeframes;
  const [closed] = (await gather({ closed_bars_only: true })).timeframes;
  expect(forming).toMatchObject({ last_is_unfinished: true, age_seconds: 0 });
  expect(closed).toMatchObject({ last_is_unfinished: false, age_seconds: 1200 });
  expect(closed?.candles.map(([time]) => time.slice(11, 16))).toEqual(['06:00', '07:00', '08:00', '09:00']);
  const [, , before = 0, last = 0] = closed?.candles.map((candle) => candle[4]) ?? [];
  expect(closed?.indicators['sma(2)']?.at(-1)).toBeCloseTo((before + last) / 2, 6);
  expect(forming?.indicators['sma(2)']?.at(-2)).toBe(closed?.indicators['sma(2)']?.at(-1));
  expect(closed?.indicators['macd(12,26,9).signal']).toEqual([
    expect.any(Number),
    expect.any(Number),
    expect.any(Number),
  ]);
});

test('references, news and an image are added, and a missing reference is only a note', async () => {
  const { gather, trader } = await withPackage({
    timeframes: [{ timeframe: 'H1', bars: 20, chart_image: true }],
    reference_symbols: ['xauusd', 'DXY'].map((other) => ({ symbol: other, timeframe: 'D1', bars: 5 })),
  });
  expect((await gather()).notes).toContainEqual(expect.stringContaining('news may be missing'));
  const date = '2026-01-14T13:30:00Z';
  const events = [
    { date, title: 'CPI' },
    { date, title: 'Tankan', country: 'JPY' },
  ];
  await trader('import_calendar', { content: calendarWeek(NOW, events) });
  const seen = await gather();
  expect(seen.news?.map(({ title }) => title)).toEqual(['CPI']);
  expect(seen.references.map((other) => [other.symbol, other.candles.length])).toEqual([['XAUUSD', 5]]);
  expect(seen.notes).toEqual([expect.stringContaining('DXY D1 is left out')]);
  expect(Buffer.from(seen.images?.[0]?.data ?? '', 'base64').toString('latin1', 1, 4)).toBe('PNG');
});

test('a package too large for one result keeps its latest part, and says so', async () => {
  const indicators = ['macd', 'bollinger', 'adx', 'stochastic'].map((name) => ({ name }));
  const timeframes = TIMEFRAMES.slice(0, 4).map((timeframe) => ({ timeframe, bars: 500, indicators }));
  const seen = await (await withPackage({ timeframes, indicator_values: 50 })).gather();
  expect(JSON.stringify(seen).length).toBeGreaterThan(45_000);
  expect(JSON.stringify(seen).length).toBeLessThan(60_000);
  expect(seen.timeframes[0]?.candles.at(-1)?.[0]).toMatch(/T(09:59|10:00)/);
  expect(seen.notes.at(-1)).toMatch(/keeps its latest \d+%/);
});

test('a fault is refused when the package is saved', async () => {
  const { agent } = await startRig();
  const create = (...timeframes: object[]) =>
    agent('create_data_package', { name: 'Bad', timeframes: timeframes as [] });
  const frame = { timeframe: 'H1', bars: 10 };
  await expect(create(frame, frame)).rejects.toThrow('H1 twice');
  await expect(create({ ...frame, indicators: [{ name: 'bolinger' }] })).rejects.toThrow('bollinger');
});

test('a session sees its trades and no bar from the future, and an offline broker is an error', async () => {
  const desk = await startDesk({ bars: [1.1, 1.101, 1.2] });
  const trade_id = await desk.open();
  const gather = () => desk.agent('execute_data_package', { session_id: desk.sessionId });
  const seen = await gather();
  expect(seen).toMatchObject({
    feed: 'replay',
    account: { open_trades: [{ trade_id }] },
    recent_trades: [{ trade_id }],
  });
  expect(Math.max(...seen.timeframes.flatMap(({ candles }) => candles.map((candle) => candle[2])))).toBe(1.1);
  expect(seen.notes).toContainEqual(expect.stringContaining('has only 1 of the 48 bars'));
  desk.tap.offline = true;
  await expect(gather()).rejects.toMatchObject({ code: 'unavailable' });
});

test('a session whose package is in the trash is told how to go on', async () => {
  const { agent, id } = await withPackage({ timeframes: [{ timeframe: 'H1', bars: 5 }] });
  const { session } = await agent('create_external_session', { name: 'S', symbol, data_package_id: id });
  await agent('delete_data_package', { data_package_id: id });
  await expect(agent('execute_data_package', { session_id: session.id })).rejects.toThrow(/trash.*update_session/);
  await expect(agent('execute_data_package', {})).rejects.toThrow('Give session_id');
});

test('a preview needs no saving, and its size follows the depth', async () => {
  const { trader } = await startRig();
  const tokensAt = async (bars: number) =>
    (await trader('preview_data_package', { symbol, content: { name: 'x', timeframes: [{ timeframe: 'H1', bars }] } }))
      .tokens;
  const perCandle = ((await tokensAt(110)) - (await tokensAt(10))) / 100;
  expect(perCandle).toBeGreaterThan(30);
  expect(perCandle).toBeLessThan(45);
});
