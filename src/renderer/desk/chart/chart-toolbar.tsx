import { Button, Group, Popover, SegmentedControl } from '@mantine/core';
import { IconMathFunction, IconPlus, IconRobot, IconX } from '@tabler/icons-react';
import { type ComponentProps, useState } from 'react';
import { MAX_CHART_BARS, MAX_OPEN_CHARTS, type OpenChart } from '#shared/catalogue/charts';
import { TIMEFRAMES, type Timeframe } from '#shared/timeframes';
import { IconButton } from '../../kit/components/icon-button';
import { IndicatorPicker } from '../../kit/components/indicator-picker';
import { ChoiceField } from '../../kit/components/picker';
import { SymbolSelect } from '../../kit/components/symbol-select';
import { formatCount } from '../../kit/format/figures';
import { holdsRefusedNumber } from '../../kit/format/numbers';
import { ImportedFields, SourceSwitch } from './imported-fields';
import { FIRST_BARS } from './use-live-series';
import type { WorkspaceControls } from './use-workspace';

const DEPTHS = Object.fromEntries([FIRST_BARS, 5000, 20_000, MAX_CHART_BARS].map((bars) => [bars, formatCount(bars)]));

/** Applies each edit at once, but for one with a refused number, so that a half-typed one never breaks the chart. */
function AppliedIndicators({ value, onChange }: ComponentProps<typeof IndicatorPicker>) {
  const [edited, setEdited] = useState(value);
  return (
    <IndicatorPicker
      value={edited}
      onChange={(indicators) => {
        setEdited(indicators);
        if (!holdsRefusedNumber(indicators)) onChange(indicators);
      }}
    />
  );
}

export function ChartTabs({ workspace: { charts, active, show, open, close } }: { workspace: WorkspaceControls }) {
  return (
    <Group gap={4} role="group" aria-label="Open charts" flex={1} miw={0}>
      {charts.map((chart) => (
        <Button
          key={chart.id}
          size="compact-sm"
          variant={chart === active ? 'light' : 'subtle'}
          color={chart === active ? undefined : 'gray'}
          aria-current={chart === active}
          leftSection={chart.opened_by && <IconRobot size={14} title={`Opened by ${chart.opened_by}`} />}
          onClick={() => show(chart.id)}
        >
          {chart.symbol} {chart.timeframe}
          {chart.source === 'history' && ' (imported)'}
        </Button>
      ))}
      {active && charts.length < MAX_OPEN_CHARTS && (
        <IconButton label="Open another chart" icon={IconPlus} onClick={() => open(active)} />
      )}
      {charts.length > 1 && <IconButton label="Close this chart" icon={IconX} onClick={close} />}
    </Group>
  );
}

interface Props {
  accountId: string;
  chart: OpenChart;
  edit: WorkspaceControls['edit'];
}

export function ChartToolbar({ accountId, chart, edit }: Props) {
  return (
    <Group gap={6} p={8} style={{ borderBottom: '1px solid var(--cs-line)' }}>
      {chart.source === 'history' ? (
        <ImportedFields chart={chart} edit={edit} />
      ) : (
        <SymbolSelect
          label="Chart symbol"
          w={116}
          accountId={accountId}
          value={chart.symbol}
          onPick={(symbol) => edit({ symbol })}
        />
      )}
      <SegmentedControl
        aria-label="Timeframe"
        size="xs"
        withItemsBorders={false}
        data={TIMEFRAMES}
        value={chart.timeframe}
        onChange={(timeframe) => edit({ timeframe: timeframe as Timeframe })}
      />
      <Popover width={330} position="bottom-start" shadow="md" trapFocus returnFocus>
        <Popover.Target>
          <Button variant="default" leftSection={<IconMathFunction size={15} />}>
            Indicators{chart.indicators.length > 0 && ` (${chart.indicators.length})`}
          </Button>
        </Popover.Target>
        <Popover.Dropdown mah="calc(100vh - 170px)" mih={340} style={{ overflowY: 'auto' }}>
          <AppliedIndicators key={chart.id} value={chart.indicators} onChange={(indicators) => edit({ indicators })} />
          <ChoiceField<string>
            mt="md"
            size="xs"
            label="Bars to load at first"
            description="Scrolling back loads more."
            comboboxProps={{ withinPortal: false }}
            options={DEPTHS}
            value={String(chart.depth ?? FIRST_BARS)}
            onChange={(depth) => edit({ depth: Number(depth) })}
          />
        </Popover.Dropdown>
      </Popover>
      <SourceSwitch chart={chart} edit={edit} />
    </Group>
  );
}
