import { Button, Group } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { SymbolTerms, TermsOrigin } from '#shared/catalogue/history';
import { toFigures } from '#shared/format';
import { formatAmount } from '#shared/money';
import { useOperation } from '../../kit/api/client';
import { type Look, StateTag } from '../../kit/components/badges';
import { Hint } from '../../kit/components/layout';
import { writeNumber } from '../../kit/format/numbers';
import { TermsDialog } from './terms-dialog';

const ORIGINS: Record<TermsOrigin, Look> = {
  exchange: ['Exchange’s terms', 'gray'],
  practice: ['Typical terms', 'gray'],
  guess: ['Guessed terms', 'yellow'],
  edited: ['Your terms', 'teal'],
};

function describe(terms: SymbolTerms, origin: TermsOrigin): string {
  const { tick_size, point_value, currency, commission_per_lot, margin_per_lot, margin_percent } = terms;
  const tick = `${writeNumber(toFigures(tick_size * point_value, 9))} ${currency}`;
  const margin = margin_per_lot === null ? `${margin_percent}%` : formatAmount(margin_per_lot, currency);
  const costs = `commission ${formatAmount(commission_per_lot, 'USD')} each way, margin ${margin}`;
  const size = terms.kind === 'future' ? 'contract' : 'lot';
  return `A tick of ${writeNumber(tick_size)} is ${tick} a ${size}; ${costs}${origin === 'exchange' ? ' (both estimates)' : ''}.`;
}

/** What backtests and replays take a symbol to be worth, and where that comes from. */
export function TermsLine({ symbol }: { symbol: string }) {
  const shown = useOperation('get_symbol_terms', { symbol }).data;
  const [editing, { open, close }] = useDisclosure();
  if (!shown) return null;
  return (
    <Group gap="xs" wrap="nowrap">
      <StateTag look={ORIGINS[shown.origin]} />
      <Hint flex={1}>{describe(shown.terms, shown.origin)}</Hint>
      <Button size="compact-xs" variant="default" aria-label={`Edit terms of ${symbol}`} onClick={open}>
        Edit terms
      </Button>
      {editing && <TermsDialog shown={shown} onClose={close} />}
    </Group>
  );
}
