import { Box, Group, List, Stack, Table, Text } from '@mantine/core';
import type { Output } from '#shared/catalogue';
import { Tag } from '../../kit/components/badges';
import { formatPrice } from '../../kit/components/figures';
import { utcTime } from './series';

const PRICES = ['open', 'high', 'low', 'close'];
const MERGES = 'This symbol has such bars already. Where the two overlap, the file’s bars replace them.';

export function ImportPreview({ preview, merges }: { preview: Output<'preview_import'>; merges: boolean }) {
  const { format, content, columns, sample, notes } = preview;
  return (
    <Stack gap="xs">
      <Group gap="xs" wrap="nowrap" align="baseline">
        <Tag color="indigo">{`${format} ${content}`}</Tag>
        {sample && <Tag color="gray">{sample.timeframe}</Tag>}
        <Text size="xs" c="dimmed">
          {columns
            .map(({ name, from }) => (from.toLowerCase().includes(name) ? name : `${name} from ${from}`))
            .join(', ')}
        </Text>
      </Group>
      {sample && (
        <Box className="panel">
          <Table aria-label="The first bars" ta="right" verticalSpacing={4}>
            <Table.Thead>
              <Table.Tr>
                <Table.Th>Opens (UTC)</Table.Th>
                {[...PRICES, 'volume'].map((heading) => (
                  <Table.Th key={heading} ta="right" tt="capitalize">
                    {heading}
                  </Table.Th>
                ))}
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {sample.candles.map(([time, ...values]) => (
                <Table.Tr key={time}>
                  <Table.Td ta="left">{utcTime(time)}</Table.Td>
                  {PRICES.map((name, index) => (
                    <Table.Td key={name}>{formatPrice(values[index] ?? null, sample.digits)}</Table.Td>
                  ))}
                  <Table.Td>{values[4].toLocaleString('en')}</Table.Td>
                </Table.Tr>
              ))}
            </Table.Tbody>
          </Table>
        </Box>
      )}
      <List size="xs" c="dimmed">
        {[...notes, ...(merges ? [MERGES] : [])].map((note) => (
          <List.Item key={note}>{note}</List.Item>
        ))}
      </List>
    </Stack>
  );
}
