import { Group } from '@mantine/core';
import { type DataPackageContent, PACKAGE_LIMITS } from '#shared/catalogue/data-packages';
import { TIMEFRAMES } from '#shared/timeframes';
import { Muted } from '../../kit/components/layout';
import { ChoiceField } from '../../kit/components/picker';
import type { ItemForm } from '../editor/kind';
import { SymbolField } from '../editor/symbol-field';
import { CountField, RemoveButton, RowsHeading } from './row-parts';

type Reference = DataPackageContent['reference_symbols'][number];

export function ReferenceRows({ form }: { form: ItemForm<DataPackageContent> }) {
  const references = form.values.reference_symbols;
  const save = (reference_symbols: Reference[]) => form.set({ reference_symbols });
  const add = () => save([...references, { symbol: '', timeframe: 'H4', bars: 12 }]);

  function row(reference: Reference, index: number) {
    const change = (patch: Partial<Reference>) => save(references.with(index, { ...reference, ...patch }));
    const errorAt = (field: keyof Reference) => form.errorAt(`reference_symbols.${index}.${field}`);
    return (
      <Group
        key={index}
        role="group"
        aria-label={`Reference ${index + 1}`}
        className="panel"
        p="sm"
        pt={6}
        align="flex-start"
        gap="sm"
      >
        <SymbolField
          size="xs"
          w={140}
          value={reference.symbol}
          error={errorAt('symbol')}
          onChange={(symbol) => change({ symbol })}
        />
        <ChoiceField
          label="Timeframe"
          size="xs"
          w={100}
          options={TIMEFRAMES}
          value={reference.timeframe}
          onChange={(timeframe) => change({ timeframe })}
        />
        <CountField
          label="Bars"
          max={PACKAGE_LIMITS.bars}
          value={reference.bars}
          error={errorAt('bars')}
          onChange={(bars) => change({ bars })}
        />
        <RemoveButton what={reference.symbol || 'this symbol'} onClick={() => save(references.toSpliced(index, 1))} />
      </Group>
    );
  }

  return (
    <>
      <RowsHeading
        title="Other symbols"
        add="Add a symbol"
        onAdd={references.length < PACKAGE_LIMITS.references ? add : undefined}
      />
      {references.map(row)}
      {references.length === 0 && (
        <Muted>None. Add a market that moves with yours, such as an index or gold, for context.</Muted>
      )}
    </>
  );
}
