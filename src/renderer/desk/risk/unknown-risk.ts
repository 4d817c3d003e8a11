import type { RiskStatus } from '#shared/catalogue/risk';

export const whyRiskIsUnknown = ({ unpriced_symbols: symbols }: RiskStatus): string =>
  symbols.length > 0 ? `${symbols.join(', ')} cannot be priced` : 'A trade has no stop-loss';
