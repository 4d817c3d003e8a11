import { Box, CloseButton, Group, Text, UnstyledButton } from '@mantine/core';
import { MAX_WATCHED } from '#shared/catalogue/charts';
import { useOperation } from '../../kit/api/client';
import { toneOf } from '../../kit/components/figures';
import { Strong } from '../../kit/components/layout';
import { SymbolSelect } from '../../kit/components/symbol-select';
import { formatChange, formatPrice } from '../../kit/format/figures';
import { forTrader } from '../../kit/format/wording';
import type { WorkspaceControls } from './use-workspace';

export function Watchlist({ accountId, workspace }: { accountId: string; workspace: WorkspaceControls }) {
  const symbols = workspace.query.data?.watchlist ?? [];
  const { data, error } = useOperation(
    'get_watchlist_quotes',
    { account_id: accountId, symbols },
    { refresh: 'ticks', keepPrevious: true },
  );
  return (
    <Box component="section" aria-label="Watchlist" className="panel chart-watchlist">
      <Box p={8}>
        <SymbolSelect
          label="Add to the watchlist"
          placeholder={symbols.length < MAX_WATCHED ? 'Add a symbol' : 'The list is full'}
          disabled={symbols.length >= MAX_WATCHED}
          accountId={accountId}
          value={null}
          onPick={(symbol) => workspace.update({ watchlist: [...new Set([...symbols, symbol])] })}
        />
      </Box>
      {symbols.map((symbol) => {
        const quote = error ? undefined : data?.quotes.find((each) => each.symbol === symbol);
        const change = quote?.change_percent ?? null;
        const current = symbol === workspace.active?.symbol;
        return (
          <Group key={symbol} gap={0} wrap="nowrap" className="chart-watched" data-current={current || undefined}>
            <UnstyledButton
              flex={1}
              miw={0}
              py={5}
              pl={10}
              aria-current={current}
              title={forTrader(quote?.problem ?? '')}
              onClick={() => workspace.pickSymbol(symbol)}
            >
              <Group justify="space-between" gap={4} wrap="nowrap">
                <Strong truncate>{symbol}</Strong>
                <Text size="sm">{formatPrice(quote?.bid ?? null, quote?.digits ?? 0)}</Text>
              </Group>
              <Text size="xs" ta="right" mih={17} c={quote?.problem ? 'dimmed' : toneOf(change ?? 0)}>
                {quote?.problem ? 'Not quoting' : change !== null && formatChange(change, '%')}
              </Text>
            </UnstyledButton>
            <CloseButton
              size="xs"
              mx={2}
              aria-label={`Stop watching ${symbol}`}
              onClick={() => workspace.update({ watchlist: symbols.filter((other) => other !== symbol) })}
            />
          </Group>
        );
      })}
    </Box>
  );
}
