import { TextInput } from '@mantine/core';
import { IconActivity, IconHistory } from '@tabler/icons-react';
import type { OpenChart } from '#shared/catalogue/charts';
import { formatDate } from '#shared/format';
import { covers } from '#shared/futures/names';
import { TIMEFRAME_MS } from '#shared/timeframes';
import { DAY_MS, toIso } from '#shared/units';
import { useOperation } from '../../kit/api/client';
import { IconButton } from '../../kit/components/icon-button';
import { ChoiceField } from '../../kit/components/picker';
import type { WorkspaceControls } from './use-workspace';

interface Props {
  chart: OpenChart;
  edit: WorkspaceControls['edit'];
}

function useImported({ chart, edit }: Props) {
  const history = useOperation('list_history', {}).data?.history ?? [];
  return {
    symbols: [...new Set(history.map(({ symbol }) => symbol))].sort(),
    /** The timeframe stays, unless the symbol has no bars as fine. */
    show(symbol: string): void {
      const finest = history.find((series) => series.symbol === symbol)?.timeframe ?? chart.timeframe;
      const timeframe = TIMEFRAME_MS[finest] > TIMEFRAME_MS[chart.timeframe] ? finest : chart.timeframe;
      edit({ symbol, timeframe, source: 'history' });
    },
  };
}

export function SourceSwitch(props: Props) {
  const { chart, edit } = props;
  const { symbols, show } = useImported(props);
  if (chart.source === 'history')
    return (
      <IconButton label="Show the account’s prices" icon={IconActivity} onClick={() => edit({ source: 'broker' })} />
    );
  const symbol = symbols.find((own) => covers(chart.symbol, own)) ?? symbols[0];
  return symbol && <IconButton label="Show imported history" icon={IconHistory} onClick={() => show(symbol)} />;
}

export function ImportedFields(props: Props) {
  const { chart, edit } = props;
  const { symbols, show } = useImported(props);
  return (
    <>
      <ChoiceField
        size="xs"
        w={116}
        aria-label="Imported symbol"
        options={symbols}
        value={chart.symbol}
        onChange={(symbol) => show(symbol)}
      />
      <TextInput
        key={chart.id}
        size="xs"
        type="date"
        max="9999-12-30"
        aria-label="Last day shown"
        title="Last day shown, in UTC"
        defaultValue={chart.until ? formatDate(Date.parse(chart.until) - DAY_MS) : ''}
        onChange={({ currentTarget: { value } }) => {
          // A year that is still being typed reads as 0002, and then 0020.
          if (!value.startsWith('0')) edit({ until: value ? toIso(Date.parse(value) + DAY_MS) : null });
        }}
      />
    </>
  );
}
