import Sqlite from 'better-sqlite3';

/**
 * Fills a stopped app's database, which holds one closed trade, with copies of that trade's rows: its request, leg,
 * deals and audit rows. One request in five more is a rejected one with its simulation.
 */
export function enlargeRecord(path: string, { trades, messages }: { trades: number; messages: number }): void {
  const sqlite = new Sqlite(path);
  sqlite.pragma('journal_mode = OFF');
  sqlite.pragma('synchronous = OFF');
  sqlite.pragma('cache_size = -300000');
  const numbers = (count: number) =>
    `with recursive n(i) as (select 1 union all select i + 1 from n where i < ${count})`;

  function copy(table: string, count: number, where: string, changed: Record<string, string>): void {
    const info = sqlite.pragma(`table_info(${table})`) as { name: string }[];
    const columns = info.map(({ name }) => name).filter((name) => name !== 'seq');
    const values = columns.map((name) => changed[name] ?? `"${name}"`);
    sqlite.exec(`create temp table model as select * from ${table} where ${where};
      insert into ${table} (${columns.map((name) => `"${name}"`)}) ${numbers(count)} select ${values} from n cross join model;
      drop table model`);
  }

  const time = `${Date.now()} - (${trades} - i + 100) * 900000`;
  const scattered = (prefix: string) => `'${prefix}_' || printf('%010x', i * 2654435761 % 1099511627776)`;
  const symbol = `json_array('EURUSD', 'GBPUSD', 'USDJPY', 'XAUUSD', 'US500', 'BTCUSD') ->> (i % 6)`;
  const profit = '(i * 7919 % 20011 - 9300)';
  const request = { id: scattered('req'), fingerprint: 'hex(i)', confidence: '(i % 50 + 45) / 100.0' };
  const place = { symbol, ticket: `'t' || i` };

  sqlite.transaction(() => {
    const vetoes = trades / 5;
    copy('trade_requests', trades + vetoes, `action = 'open'`, {
      ...request,
      status: `iif(i > ${trades}, 'rejected', status)`,
      reasoning: `reasoning || ' ' || reasoning || ' Case ' || i`,
    });
    copy('request_legs', trades + vetoes, `leg ->> '$.instruction.kind' = 'open'`, {
      tag: scattered('tag'),
      request_id: request.id,
      trade_id: scattered('trd'),
    });
    copy('trades', trades, 'true', {
      ...place,
      id: scattered('trd'),
      request_id: request.id,
      profit,
      opened_at: time,
      closed_at: `${time} + 600000`,
    });
    copy('deals', trades, `kind in ('in', 'out')`, {
      ...place,
      id: 'kind || i',
      tag: 'null',
      time,
      profit: `iif(kind = 'out', ${profit}, 0)`,
    });
    copy('audit_record', trades, `action in ('trade.open', 'request.done')`, { subject_id: scattered('trd') });
    copy('audit_record', messages, `seq = (select min(seq) from audit_record where action = 'message.posted')`, {
      subject_id: `i || ''`,
    });
    copy('messages', messages, 'seq = 1', {
      read: 'i % 2',
      category: `iif(i % 3, 'trade', 'approval')`,
      action_id: 'null',
      action_kind: 'null',
    });
    sqlite.exec(`insert into shadows (request_id, fate, account_id, money, feed, era, currency, symbol, proposed_at, confidence, risk, ending, net)
      select id, 'rejected', account_id, money, feed, 'simulated', currency, 'EURUSD', market_time, confidence, 25000, 'stop_loss', -25000
      from trade_requests where status = 'rejected'`);
  })();
  sqlite.close();
}
