import { Autocomplete, type AutocompleteProps } from '@mantine/core';
import { useSymbolNames } from './use-symbol-names';

export function SymbolField(props: AutocompleteProps) {
  return <Autocomplete label="Symbol" data={useSymbolNames()} {...props} />;
}
