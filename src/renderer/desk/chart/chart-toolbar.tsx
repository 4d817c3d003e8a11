import { ActionIcon, Button, Group, Popover, SegmentedControl, Select, Tooltip } from '@mantine/core';
import { IconMathFunction, IconPlus, IconRobot, IconX } from '@tabler/icons-react';
import { type ComponentProps, useState } from 'react';
import { MAX_CHART_BARS, MAX_OPEN_CHARTS, type OpenChart } from '#shared/catalogue/charts';
import { TIMEFRAMES, type Timeframe } from '#shared/timeframes';
import { IndicatorPicker } from '../../kit/components/indicator-picker';
import { SymbolSelect } from '../../kit/components/symbol-select';
import { holdsRefusedNumber } from '../../kit/format/numbers';
import { FIRST_BARS } from './use-live-series';
import { showChart, type WorkspaceControls } from './use-workspace';

const DEPTHS = [FIRST_BARS, 5000, 20_000, MAX_CHART_BARS].map((bars) => ({
  value: String(bars),
  label: bars.toLocaleString('en-GB'),
}));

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

export function ChartTabs({ workspace: { charts, active, open, close } }: { workspace: WorkspaceControls }) {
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
          onClick={() => showChart(chart.id)}
        >
          {chart.symbol} {chart.timeframe}
        </Button>
      ))}
      {active && charts.length < MAX_OPEN_CHARTS && (
        <Tooltip label="Open another chart">
          <ActionIcon variant="subtle" color="gray" aria-label="Open another chart" onClick={() => open(active)}>
            <IconPlus size={15} />
          </ActionIcon>
        </Tooltip>
      )}
      {charts.length > 1 && (
        <Tooltip label="Close this chart">
          <ActionIcon variant="subtle" color="gray" aria-label="Close this chart" onClick={close}>
            <IconX size={15} />
          </ActionIcon>
        </Tooltip>
      )}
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
      <SymbolSelect
        label="Chart symbol"
        w={116}
        accountId={accountId}
        value={chart.symbol}
        onPick={(symbol) => edit({ symbol })}
      />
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
          <Select
            mt="md"
            size="xs"
            label="Bars to load at first"
            description="Scrolling back loads more."
            allowDeselect={false}
            comboboxProps={{ withinPortal: false }}
            data={DEPTHS}
            value={String(chart.depth ?? FIRST_BARS)}
            onChange={(depth) => edit({ depth: Number(depth) })}
          />
        </Popover.Dropdown>
      </Popover>
    </Group>
  );
}
