import type { BacktestRow } from '#shared/catalogue/backtests';
import { Tag } from '../../kit/components/badges';

const STATES = {
  running: ['indigo', 'Running'],
  done: ['teal', 'Done'],
  failed: ['red', 'Failed'],
  cancelled: ['gray', 'Cancelled'],
  interrupted: ['yellow', 'Interrupted'],
} as const;

export const StateTag = ({ state }: Pick<BacktestRow, 'state'>) => (
  <Tag color={STATES[state][0]}>{STATES[state][1]}</Tag>
);
