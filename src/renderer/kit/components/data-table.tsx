import { Box, Table, type TableProps } from '@mantine/core';
import type { ReactNode } from 'react';
import './data-table.css';

/** Figures are set right, and the first column and `text` ones left. A `key` one stays on the first line of a folded row. */
export type Column<Row> = [heading: string, cell: (row: Row) => ReactNode, kind?: 'text' | 'key'];

interface Props<Row> extends Pick<TableProps, 'layout' | 'verticalSpacing'> {
  label: string;
  rows: readonly Row[];
  keyOf(row: Row): string | number;
  columns: Column<Row>[];
  /** Where room is short, as beside the dock, each row takes two lines and labels its own figures. */
  folding?: boolean;
  widths?: (string | undefined)[];
  isCurrent?(row: Row): boolean;
}

export function DataTable<Row>({ label, rows, keyOf, columns, folding, widths, isCurrent, ...look }: Props<Row>) {
  return (
    <Box
      className="data-table"
      data-folding={folding}
      data-wraps={look.layout === 'fixed' || undefined}
      tabIndex={0}
      role="group"
      aria-label={label}
    >
      <Table horizontalSpacing={8} {...look}>
        <Table.Thead>
          <Table.Tr>
            {columns.map(([heading, , kind], index) =>
              heading ? (
                <Table.Th key={heading} data-kind={kind} w={widths?.[index]}>
                  {heading}
                </Table.Th>
              ) : (
                <Table.Td key={heading} />
              ),
            )}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row) => (
            <Table.Tr key={keyOf(row)} aria-current={isCurrent?.(row) || undefined}>
              {columns.map(([heading, cell, kind]) => (
                <Table.Td key={heading} data-kind={kind} data-heading={heading}>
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
