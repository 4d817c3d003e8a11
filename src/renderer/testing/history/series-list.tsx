import { ActionIcon, Button, Group, Stack } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconTrash } from '@tabler/icons-react';
import { useLocation } from 'wouter';
import { showImported } from '../../desk/chart/use-workspace';
import { call, useTask } from '../../kit/api/client';
import { Tag } from '../../kit/components/badges';
import { ConfirmDialog } from '../../kit/components/confirm-dialog';
import { Muted, Strong } from '../../kit/components/layout';
import { counted } from '../../kit/format/figures';
import { utcDate } from '../../kit/format/times';
import { useAccount } from '../../kit/state/desk';
import { Coverage } from './coverage';
import type { Series } from './series';
import { TermsLine } from './terms-line';

function DeleteButton({ series: { symbol, timeframe, bars } }: { series: Series }) {
  const [asking, { open, close }] = useDisclosure();
  return (
    <>
      <ActionIcon variant="subtle" color="gray" aria-label={`Delete ${symbol} ${timeframe}`} onClick={open}>
        <IconTrash size={15} />
      </ActionIcon>
      <ConfirmDialog
        opened={asking}
        onClose={close}
        title={`Delete ${symbol} ${timeframe}?`}
        confirm="Delete"
        run={() => call('delete_history', { symbol, timeframe })}
      >
        This removes {counted(bars, 'bar')}. Your file is not touched, so you can import it again.
      </ConfirmDialog>
    </>
  );
}

const nameOf = ({ symbol, timeframe }: Series) => `${symbol} ${timeframe}`;

function ChartButton({ series }: { series: Series }) {
  const account = useAccount();
  const [, navigate] = useLocation();
  const showing = useTask(async () => account && showImported(account, series).then(() => navigate('~/chart')));
  return (
    <Button
      size="compact-xs"
      variant="default"
      flex="none"
      aria-label={`Chart ${nameOf(series)}`}
      onClick={() => showing.mutate()}
    >
      Chart
    </Button>
  );
}

export function SeriesList({ history }: { history: Series[] }) {
  return (
    <Stack component="ul" className="rows" gap={0} m={0} p={0}>
      {history
        .toSorted((a, b) => a.symbol.localeCompare(b.symbol))
        .map((series, place, sorted) => (
          <Stack component="li" key={nameOf(series)} aria-label={nameOf(series)} gap={4} px="md" py="xs">
            <Group gap="xs" wrap="nowrap">
              <Strong>{series.symbol}</Strong>
              <Tag color="gray">{series.timeframe}</Tag>
              <Muted flex={1}>
                {counted(series.bars, 'bar')}, {utcDate(series.from)} to {utcDate(series.to)}. Days start at midnight,{' '}
                {series.timezone}.
              </Muted>
              <ChartButton series={series} />
              <DeleteButton series={series} />
            </Group>
            {sorted[place - 1]?.symbol !== series.symbol && <TermsLine symbol={series.symbol} />}
            <Coverage series={series} />
          </Stack>
        ))}
    </Stack>
  );
}
