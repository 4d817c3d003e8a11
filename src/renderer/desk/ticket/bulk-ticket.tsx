import { ChoiceField } from '../../kit/components/picker';
import './ticket.css';
import { SimpleGrid } from '@mantine/core';
import type { BULK_ACTIONS, Mode } from '#shared/trading';
import { useOperation } from '../../kit/api/client';
import type { BulkDraft } from './tickets';
import { useTicket } from './use-ticket';
import { Verdict } from './verdict';

type Action = (typeof BULK_ACTIONS)[number];

const ACTIONS: Record<Action, string> = {
  flatten: 'Flatten: positions and orders',
  close_all: 'Close positions',
  cancel_all: 'Cancel pending orders',
};
const EVERY_SYMBOL = '*';

/** Ends many trades of one account at once. Unlike Halt, it leaves trading switched on. */
export function BulkTicket({ draft, onSent }: { draft: BulkDraft; onSent(): void }) {
  const { account_id } = draft;
  const trades = useOperation('list_active_trades', { account_id, limit: 100 }).data?.trades ?? [];
  const ticket = useTicket('preview_change', {
    initial: { action: 'flatten' as Action, symbol: draft.symbol ?? EVERY_SYMBOL, mode: 'live' as Mode, note: '' },
    ask: ({ action, symbol, mode }) => ({
      input: { action, account_id, mode, symbol: symbol === EVERY_SYMBOL ? undefined : symbol },
    }),
    onSent,
  });
  const { values, field, shown } = ticket;
  const symbols = [...trades, draft].flatMap(({ symbol }) => symbol ?? []).sort();
  const hasVirtual = [...trades, values].some(({ mode }) => mode === 'virtual');

  return (
    <div className="ticket">
      <ChoiceField label="Action" options={ACTIONS} {...field('action')} />
      <SimpleGrid cols={hasVirtual ? 2 : 1} spacing="xs">
        <ChoiceField
          label="Symbol"
          options={{ [EVERY_SYMBOL]: 'Every symbol', ...Object.fromEntries(symbols.map((symbol) => [symbol, symbol])) }}
          {...field('symbol')}
        />
        {hasVirtual && <ChoiceField label="Trades" options={{ live: 'Live', virtual: 'Virtual' }} {...field('mode')} />}
      </SimpleGrid>
      <Verdict ticket={ticket} color="red.9">
        {shown?.legs.length ? shown.preview.summary : 'End these trades'}
      </Verdict>
    </div>
  );
}
