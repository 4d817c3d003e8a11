import { DEFAULT_DATA_PACKAGE_ID } from '../../shared/catalogue/data-packages';
import { notFound } from '../../shared/errors';
import type { Timeframe } from '../../shared/timeframes';

/** What an agent sees when it gathers data for a decision. */
export interface DataPackage {
  timeframes: { timeframe: Timeframe; bars: number }[];
  include_risk: boolean;
  include_recent_trades: boolean;
}

const DEFAULT_PACKAGE: DataPackage = {
  timeframes: [
    { timeframe: 'H4', bars: 30 },
    { timeframe: 'H1', bars: 48 },
    { timeframe: 'M15', bars: 48 },
  ],
  include_risk: true,
  include_recent_trades: true,
};

export function dataPackageOf(id: string): DataPackage {
  if (id !== DEFAULT_DATA_PACKAGE_ID) throw notFound('data package', id, 'list_data_packages');
  return DEFAULT_PACKAGE;
}
