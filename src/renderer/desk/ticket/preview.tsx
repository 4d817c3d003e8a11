import { Alert, Group, ScrollArea, Stack, Text } from '@mantine/core';
import type { Preview } from '#shared/catalogue/approvals';
import { MoneyBadge } from '../../kit/components/badges';
import { Strong } from '../../kit/components/layout';
import { formatTime } from '../../kit/format/times';
import { forTrader } from '../../kit/format/wording';

type Row = Preview['rows'][number];

export const expiryOf = ({ expires_at }: Row): string | null =>
  expires_at && `The order expires on ${formatTime(expires_at)}.`;

/** Every order that a decision sends, each under its account. The words are the app's, and the same everywhere. */
export function PreviewRows({ preview }: { preview: Preview }) {
  const rows = preview.rows.map((row, place) => ({ ...row, place }));
  return (
    <>
      <ScrollArea.Autosize mah={260} type="auto" offsetScrollbars="present" viewportProps={{ tabIndex: 0 }}>
        <Stack component="ul" aria-label="What will be sent" gap={5} m={0} p={0}>
          {rows.map((row) => (
            <Stack component="li" key={row.place} gap={0} fz="xs">
              <Group gap={6} wrap="nowrap">
                <MoneyBadge money={row.money} />
                <Text inherit flex={1} truncate>
                  {row.account_name}
                </Text>
                <Text inherit fw={600} ta="right">
                  {row.stakes}
                </Text>
              </Group>
              <Text inherit c="dimmed">
                {[`${row.order}.`, row.levels, expiryOf(row), row.rules].filter(Boolean).join(' ')}
              </Text>
            </Stack>
          ))}
        </Stack>
      </ScrollArea.Autosize>
      {preview.real_money && <Strong>{preview.real_money}</Strong>}
    </>
  );
}

export const PreviewWarnings = ({ preview }: { preview: Preview }) =>
  preview.warnings.map((warning) => (
    <Alert key={warning} color="yellow" p="xs">
      {forTrader(warning)}
    </Alert>
  ));
