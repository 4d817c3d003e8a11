import { Box, Group, Stack } from '@mantine/core';
import type { Output } from '#shared/catalogue';
import type { Candle } from '#shared/catalogue/fields';
import { Tag } from '../../kit/components/badges';
import { type Column, DataTable } from '../../kit/components/data-table';
import { Hint } from '../../kit/components/layout';
import { FinePrint } from '../../kit/components/notes';
import { formatNumber, formatPrice } from '../../kit/format/figures';
import { utcTime } from '../../kit/format/times';

const PRICES = [
  ['Open', 1],
  ['High', 2],
  ['Low', 3],
  ['Close', 4],
] as const;

export function ImportPreview({ preview }: { preview: Output<'preview_import'> }) {
  const { format, content, columns, sample, notes } = preview;
  return (
    <Stack gap="xs">
      <Group gap="xs" wrap="nowrap" align="baseline">
        <Tag color="indigo">{`${format} ${content}`}</Tag>
        {sample && <Tag color="gray">{sample.timeframe}</Tag>}
        <Hint>
          {columns
            .map(({ name, from }) => (from.toLowerCase().includes(name) ? name : `${name} from ${from}`))
            .join(', ')}
        </Hint>
      </Group>
      {sample && (
        <Box className="panel">
          <DataTable
            label="The first bars"
            verticalSpacing={4}
            rows={sample.candles}
            keyOf={([time]) => time}
            columns={[
              ['Opens (UTC)', ([time]) => utcTime(time)],
              ...PRICES.map(
                ([name, place]): Column<Candle> => [name, (candle) => formatPrice(candle[place], sample.digits)],
              ),
              ['Volume', (candle) => formatNumber(candle[5])],
            ]}
          />
        </Box>
      )}
      <FinePrint lines={notes} />
    </Stack>
  );
}
