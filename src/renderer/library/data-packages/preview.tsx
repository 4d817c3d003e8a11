import { Button, Drawer, Group, Image, Stack } from '@mantine/core';
import { useDebouncedValue, useDisclosure } from '@mantine/hooks';
import { useState } from 'react';
import { type DataPackageContent, dataPackageContent } from '#shared/catalogue/data-packages';
import type { Observation } from '#shared/catalogue/observation';
import { useOperation } from '../../kit/api/client';
import { FeedBadge } from '../../kit/components/badges';
import { DataTable } from '../../kit/components/data-table';
import { Stat } from '../../kit/components/figures';
import { Muted, Strong, Verbatim } from '../../kit/components/layout';
import { Notes } from '../../kit/components/notes';
import { ChoiceField } from '../../kit/components/picker';
import { Problem } from '../../kit/components/states';
import { counted, formatBytes, formatCount, UNKNOWN } from '../../kit/format/figures';
import { formatTime } from '../../kit/format/times';
import { useAccount } from '../../kit/state/desk';
import { useSymbolNames } from '../editor/use-symbol-names';

const TYPING_PAUSE_MS = 300;

const latestOf = (indicators: Record<string, (number | null)[]>): string =>
  Object.entries(indicators)
    .map(([line, values]) => `${line.replaceAll('_', ' ')} ${values.at(-1) ?? UNKNOWN}`)
    .join(' · ');

function Gathered({ observation }: { observation: Observation }) {
  const { images = [], ...text } = observation;
  return (
    <Stack gap="sm">
      <Group gap="xs">
        <Muted>
          {observation.symbol} at {formatTime(observation.as_of)}
        </Muted>
        <FeedBadge feed={observation.feed} />
      </Group>
      <DataTable
        label="Timeframes"
        rows={observation.timeframes}
        keyOf={({ timeframe }) => timeframe}
        columns={[
          ['Timeframe', ({ timeframe }) => timeframe],
          ['Candles', (row) => `${row.candles.length}${row.last_is_unfinished ? ', the last unfinished' : ''}`, 'text'],
          ['Latest indicator values', ({ indicators }) => latestOf(indicators) || UNKNOWN, 'text'],
        ]}
      />
      {images.map(({ timeframe, mime_type, data }) => (
        <Image key={timeframe} radius="sm" alt={`The ${timeframe} chart`} src={`data:${mime_type};base64,${data}`} />
      ))}
      <details>
        <Strong component="summary" mb="xs" style={{ cursor: 'pointer' }}>
          The text, exactly as it is sent
        </Strong>
        <Verbatim>{JSON.stringify(text)}</Verbatim>
      </details>
    </Stack>
  );
}

/** Gathers the package as it stands in the form, saved or not. */
export function Preview({ content }: { content: DataPackageContent }) {
  const account = useAccount();
  const symbols = useSymbolNames();
  const [chosen, setChosen] = useState<string | null>(null);
  const [opened, drawer] = useDisclosure();
  const symbol =
    symbols.find((name) => name === chosen) ?? symbols.find((name) => name.startsWith('EURUSD')) ?? symbols[0];
  const [settled] = useDebouncedValue(
    JSON.stringify({ ...content, name: 'Preview', description: '' }),
    TYPING_PAUSE_MS,
  );
  const valid = dataPackageContent.safeParse(JSON.parse(settled)).data;
  const input = valid && symbol ? { content: valid, symbol, account_id: account?.id } : null;
  const query = useOperation('preview_data_package', input, { refresh: 'never', keepPrevious: true });
  const shown = input && !query.error ? query.data : undefined;
  const images = shown?.observation.images?.length ?? 0;
  const rest = shown && `${formatBytes(shown.bytes)}${images > 0 ? `, plus ${counted(images, 'image')}` : ''}`;

  return (
    <Stack component="section" aria-label="Preview" className="panel" bg="var(--cs-canvas)" p="sm" gap={6}>
      <Group gap="xs">
        <Stat
          label="Each time it is gathered"
          size="lg"
          detail={rest ?? (symbol ? 'Shown once the fields are valid' : 'The account has no symbols now')}
        >
          {shown ? `About ${formatCount(Math.round(shown.tokens / 10) * 10)} tokens` : UNKNOWN}
        </Stat>
        <ChoiceField
          size="xs"
          w={120}
          ml="auto"
          aria-label="Preview on"
          searchable
          options={symbols}
          value={symbol ?? null}
          onChange={setChosen}
        />
        <Button variant="default" disabled={!shown} onClick={drawer.open}>
          See what the agent sees
        </Button>
      </Group>
      <Problem>{query.error}</Problem>
      {shown && <Notes notes={shown.observation.notes} />}
      <Drawer opened={opened} onClose={drawer.close} size={760} title="What the agent sees">
        {shown && <Gathered observation={shown.observation} />}
      </Drawer>
    </Stack>
  );
}
