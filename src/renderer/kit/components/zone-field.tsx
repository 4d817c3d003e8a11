import { Autocomplete, type AutocompleteProps } from '@mantine/core';
import { NAMED_ZONES } from '../format/times';

const ZONES = NAMED_ZONES.toSpliced(1, 0, 'NY+7', 'UTC+2', 'UTC+3');

/** Suggests zones by any part of their name, and takes another offset as typed. */
export function ZoneField(props: AutocompleteProps) {
  return (
    <Autocomplete label="Time zone" data={ZONES} limit={30} onFocus={({ target }) => target.select()} {...props} />
  );
}
