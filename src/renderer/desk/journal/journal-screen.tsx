import './journal.css';
import { Drawer, Group, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { IconNotebook } from '@tabler/icons-react';
import { useState } from 'react';
import { Link, useLocation } from 'wouter';
import type { Arguments } from '#shared/catalogue';
import type { JournalRow } from '#shared/catalogue/journal';
import type { ScopeInput } from '#shared/catalogue/statistics';
import { formatVolume } from '#shared/volumes';
import { call, useOperation, usePages } from '../../kit/api/client';
import { MoneyBadge, SideLabel, Tag } from '../../kit/components/badges';
import { ExportCsvButton } from '../../kit/components/export-csv-button';
import { Amount } from '../../kit/components/figures';
import { Hint, Screen } from '../../kit/components/layout';
import { Notes } from '../../kit/components/notes';
import { Picker } from '../../kit/components/picker';
import { LeftOutTrades, ScopeBar, useScope } from '../../kit/components/scope-bar';
import { SearchBox } from '../../kit/components/search-box';
import { Empty, Loaded } from '../../kit/components/states';
import { FirstTradeButton } from '../../kit/components/test-proposal-button';
import { VirtualRows } from '../../kit/components/virtual-rows';
import { CLOSE_REASONS } from '../../kit/format/close-reasons';
import { counted, formatR, formatSum } from '../../kit/format/figures';
import { formatTime } from '../../kit/format/times';
import { unlessAll, useChoice } from '../../kit/state/choices';
import { ImportStatementButton } from '../statements/import-button';
import { Entry } from './entry';

type Filter = Omit<Arguments<'export_journal'>, 'cursor'>;

function Row({ trade, currency }: { trade: JournalRow; currency: string }) {
  const isPart = trade.net_pnl !== null && trade.net_pnl !== trade.booked_pnl;
  return (
    <Link className="journal-row" href={`/${trade.trade_id}`}>
      <span>{formatTime(trade.opened_at)}</span>
      <span>
        <SideLabel side={trade.side} /> {formatVolume(trade.volume, trade.unit)} {trade.symbol}
      </span>
      <Group gap={6} wrap="nowrap">
        <MoneyBadge money={trade.money} />
        <Text span inherit truncate>
          {trade.agent}
        </Text>
        {trade.tags.slice(0, 3).map((tag) => (
          <Tag key={tag} color="gray">
            {tag}
          </Tag>
        ))}
      </Group>
      <span>{trade.status === 'open' ? 'Open' : formatR(trade.r_multiple)}</span>
      <span>
        <Amount value={trade.booked_pnl} currency={currency} signed />
        {isPart && (
          <Hint span display="block" lh={1}>
            {' '}
            of {formatSum(trade.net_pnl, currency)}
          </Hint>
        )}
      </span>
    </Link>
  );
}

function Trades({ filter, narrowed }: { filter: Filter; narrowed: boolean }) {
  const query = usePages('browse_journal', { ...filter, limit: 100 });
  return (
    <Loaded query={query}>
      {({ pages, pages: [first] }) =>
        first?.total ? (
          <>
            <Notes notes={first.notes} />
            <LeftOutTrades {...first.left_out} />
            {first.charges !== 0 && (
              <Hint>
                The net includes {formatSum(first.charges, first.currency)} that the broker booked apart from any trade.
              </Hint>
            )}
            <div className="panel journal">
              <div className="journal-row">
                <span>Opened</span>
                <span>{counted(first.total, 'trade')}</span>
                <span>Proposed by</span>
                <span>R</span>
                <span>
                  Net <Amount value={first.net_pnl} currency={first.currency} signed fw={600} />
                </span>
              </div>
              <VirtualRows
                label="Trades"
                rows={pages.flatMap(({ trades }) => trades)}
                keyOf={({ trade_id }) => trade_id}
                rowHeight={37}
                chrome={270}
                query={query}
              >
                {(trade) => <Row trade={trade} currency={first.currency} />}
              </VirtualRows>
            </div>
          </>
        ) : (
          <>
            {first && <LeftOutTrades {...first.left_out} />}
            <div className="panel">
              <Empty
                icon={IconNotebook}
                title={narrowed ? 'No trade matches' : 'No trades here yet'}
                action={!narrowed && <FirstTradeButton accountId={filter.account_id} />}
              >
                {narrowed
                  ? 'Try fewer words or filters.'
                  : 'Each trade is kept with its chart, its reasons and your notes.'}
              </Empty>
            </div>
          </>
        )
      }
    </Loaded>
  );
}

function Journal({ scope }: { scope: ScopeInput }) {
  const [typed, setTyped] = useState('');
  const [search] = useDebouncedValue(typed, 200);

  const [path, goTo] = useLocation();
  const tags = useOperation('browse_journal', { ...scope, limit: 1 }).data?.tags ?? [];
  const outcome = useChoice('journal.outcome', { all: 'Any result', win: 'Won', loss: 'Lost', open: 'Still open' });
  const side = useChoice('journal.side', { all: 'Both sides', buy: 'Buys', sell: 'Sells' });
  const exit = useChoice('journal.exit', { all: 'Any exit', ...CLOSE_REASONS });
  // The mark keeps a tag named “all” apart from the first option.
  const tag = useChoice<string>('journal.tag', {
    all: 'Any tag',
    ...Object.fromEntries(tags.map((name) => [`#${name}`, name])),
  });
  const picked = {
    outcome: unlessAll(outcome),
    side: unlessAll(side),
    exit_reason: unlessAll(exit),
    tag: unlessAll(tag)?.slice(1),
  };
  const filter = { ...scope, ...picked, search };
  const tradeId = path.slice(1);

  return (
    <Screen
      title="Journal"
      actions={
        <>
          <ImportStatementButton />
          <ExportCsvButton fileName="journal.csv" read={(cursor) => call('export_journal', { ...filter, cursor })} />
        </>
      }
    >
      <ScopeBar />
      <Group gap="xs" mt={-6}>
        <SearchBox
          maw={430}
          aria-label="Search the journal"
          placeholder="Search reasoning, notes, symbols"
          value={typed}
          onChange={setTyped}
        />
        <Picker label="Outcome" width={110} {...outcome} />
        <Picker label="Side" width={110} {...side} />
        <Picker label="Exit" width={110} {...exit} />
        <Picker label="Tag" width={100} {...tag} />
      </Group>
      <Trades filter={filter} narrowed={search !== '' || Object.values(picked).some(Boolean)} />
      <Drawer opened={tradeId !== ''} onClose={() => goTo('/')} title="Journal entry" size={720}>
        {tradeId && <Entry tradeId={tradeId} knownTags={tags} />}
      </Drawer>
    </Screen>
  );
}

export function JournalScreen() {
  const scope = useScope();
  return scope && <Journal scope={scope} />;
}
