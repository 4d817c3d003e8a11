import { Box, Table } from '@mantine/core';
import type { ReactNode } from 'react';

interface Props<Row> {
  label: string;
  rows: readonly Row[];
  keyOf(row: Row): string;
  /** The first column names the row, and the rest are figures. */
  columns: [heading: string, cell: (row: Row) => ReactNode][];
}

export function FigureTable<Row>({ label, rows, keyOf, columns }: Props<Row>) {
  const align = (index: number) => (index === 0 ? 'left' : 'right');
  return (
    <Box tabIndex={0} role="group" aria-label={label} style={{ overflowX: 'auto' }}>
      <Table horizontalSpacing="md" verticalSpacing={5}>
        <Table.Thead>
          <Table.Tr>
            {columns.map(([heading], index) => (
              <Table.Th key={heading} ta={align(index)}>
                {heading}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row) => (
            <Table.Tr key={keyOf(row)}>
              {columns.map(([heading, cell], index) => (
                <Table.Td
                  key={heading}
                  ta={align(index)}
                  style={index === 0 ? { whiteSpace: 'normal', overflowWrap: 'anywhere' } : undefined}
                >
                  {cell(row)}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Box>
  );
}
