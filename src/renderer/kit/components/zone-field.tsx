import { Autocomplete, type AutocompleteProps } from '@mantine/core';
import { LOCAL_ZONE } from '../format/times';

const ZONES = [...new Set([LOCAL_ZONE, 'UTC', 'NY+7', 'UTC+2', 'UTC+3', ...Intl.supportedValuesOf('timeZone')])];

/** Suggests zones by any part of their name, and takes another offset as typed. */
export function ZoneField(props: AutocompleteProps) {
  return (
    <Autocomplete label="Time zone" data={ZONES} limit={30} onFocus={({ target }) => target.select()} {...props} />
  );
}
