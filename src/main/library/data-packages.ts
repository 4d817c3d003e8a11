import { resolveIndicator } from '#engine/indicators/registry';
import type { HandlersFor } from '#shared/catalogue';
import {
  type DataPackageContent,
  DEFAULT_DATA_PACKAGE_ID,
  dataPackageContent,
  type dataPackageOperations,
} from '#shared/catalogue/data-packages';
import { AppError } from '#shared/errors';
import { pageOfList } from '../platform/db/paging';
import type { Library } from './library';
import { deletedView, pick } from './views';

export type DataPackages = ReturnType<typeof createDataPackages>;

/** What the starter playbooks read. */
const EMA_50 = { name: 'ema', params: { period: 50 } };
const ATR_14 = { name: 'atr', params: { period: 14 } };

const summary = ({ timeframes }: DataPackageContent): string =>
  timeframes.map(({ timeframe, bars }) => `${timeframe} × ${bars}`).join(', ');

export function checkTimeframes({ timeframes }: Pick<DataPackageContent, 'timeframes'>): void {
  const names = timeframes.map(({ timeframe }) => timeframe);
  const repeated = names.find((name, index) => names.indexOf(name) < index);
  if (repeated)
    throw new AppError('invalid_input', `timeframes lists ${repeated} twice. Give each timeframe once.`, {
      plain: `${repeated} is listed twice. Give each timeframe once.`,
    });
  for (const spec of timeframes.flatMap(({ indicators }) => indicators)) resolveIndicator(spec);
}

export function createDataPackages(library: Library) {
  const packages = library.collection('data_package', dataPackageContent, {
    prefix: 'pkg',
    listedBy: 'list_data_packages',
    summary,
    check: checkTimeframes,
  });
  packages.seed(DEFAULT_DATA_PACKAGE_ID, {
    name: 'Default',
    description: 'Trend, structure and timing for intraday trading. New sessions start with it.',
    timeframes: [
      { timeframe: 'H4', bars: 30, indicators: [EMA_50] },
      { timeframe: 'H1', bars: 48, indicators: [EMA_50, ATR_14] },
      { timeframe: 'M15', bars: 48, indicators: [ATR_14] },
    ],
  });
  packages.guardTrash(({ id }) => {
    if (id !== DEFAULT_DATA_PACKAGE_ID) return;
    throw new AppError(
      'conflict',
      'The default data package can be edited but not deleted: new sessions start with it.',
    );
  });
  return packages;
}

const rowOf = pick(['id', 'name', 'description', 'revision']);

export const dataPackageHandlers = (packages: DataPackages): HandlersFor<typeof dataPackageOperations> => ({
  list_data_packages(input) {
    const rows = packages.list().map((item) => ({ ...rowOf(item), summary: summary(item) }));
    return pageOfList('data_packages', rows, input);
  },
  get_data_package: ({ data_package_id }) => ({ data_package: packages.get(data_package_id) }),
  create_data_package: (content, { actor }) => ({ data_package: packages.create(actor, content) }),
  update_data_package: ({ data_package_id, base_revision, ...patch }, { actor }) => ({
    data_package: packages.update(actor, data_package_id, patch, base_revision),
  }),
  delete_data_package: ({ data_package_id }, { actor }) => ({
    data_package: deletedView(packages.trash(actor, data_package_id)),
  }),
});
