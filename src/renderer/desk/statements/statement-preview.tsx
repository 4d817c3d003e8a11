import { Box, Group, SimpleGrid, Stack, Text } from '@mantine/core';
import type { StatementResult } from '#shared/catalogue/statements';
import { STATEMENT_FORMATS } from '#shared/statements';
import { SideLabel, Tag } from '../../kit/components/badges';
import { DataTable } from '../../kit/components/data-table';
import { Amount, Stat } from '../../kit/components/figures';
import { Hint } from '../../kit/components/layout';
import { FinePrint } from '../../kit/components/notes';
import { counted, formatCount, formatSum } from '../../kit/format/figures';
import { formatPeriod, formatTime } from '../../kit/format/times';

interface Props {
  result: StatementResult;
}

function Verdict({ result: { totals_agree, net_pnl, stated_net_pnl, currency } }: Props) {
  if (stated_net_pnl === null) return 'Compare ours with your platform’s.';
  if (totals_agree) return net_pnl === stated_net_pnl ? 'They agree exactly.' : 'A note below explains the difference.';
  return (
    <Text span inherit c="var(--cs-warn)">
      They differ by {formatSum(Math.abs(net_pnl - stated_net_pnl), currency)}.
    </Text>
  );
}

function whatIsNew({ is_new, trades, added, updated }: StatementResult): string {
  if (!is_new) return 'All of it is already imported.';
  if (added === trades) return 'All are new.';
  return `${formatCount(added)} new${updated > 0 ? `, ${formatCount(updated)} corrected` : ''}.`;
}

/** Our total beside the statement's own, and the first trades as they were read. */
export function StatementPreview({ result }: Props) {
  const { format, from, to, trades, net_pnl, stated_net_pnl, currency, accounts, sample, notes } = result;
  const shares = accounts.map(({ name, added }) => `${name} gets ${counted(added, 'trade')}.`);
  return (
    <Stack gap="xs">
      <Group gap="xs">
        <Tag color="indigo">{STATEMENT_FORMATS[format]}</Tag>
        <Hint>{formatPeriod(from, to)}</Hint>
      </Group>
      <SimpleGrid cols={3} spacing="sm" className="panel" p="sm" role="group" aria-label="Totals">
        <Stat label="Closed trades" detail={whatIsNew(result)}>
          {formatCount(trades)}
        </Stat>
        <Stat label="Our total, after costs">
          <Amount value={net_pnl} currency={currency} signed />
        </Stat>
        <Stat label="The statement’s own total" detail={<Verdict result={result} />}>
          {stated_net_pnl === null ? 'None given' : <Amount value={stated_net_pnl} currency={currency} signed />}
        </Stat>
      </SimpleGrid>
      {sample.length > 0 && (
        <Box className="panel">
          <DataTable
            label="The first trades"
            verticalSpacing={4}
            rows={sample.map((trade, index) => ({ ...trade, index }))}
            keyOf={({ index }) => index}
            columns={[
              ['Closed, in your time', ({ closed_at }) => formatTime(closed_at)],
              ['Symbol', ({ symbol }) => symbol, 'text'],
              ['Side', ({ side }) => <SideLabel side={side} />, 'text'],
              ['Volume', ({ volume }) => volume],
              ['Net', (trade) => <Amount value={trade.net_pnl} currency={currency} signed />],
            ]}
          />
        </Box>
      )}
      <FinePrint lines={[...(shares.length > 1 ? shares : []), ...notes]} />
    </Stack>
  );
}
