import { Code, Stack } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useState } from 'react';
import { useOperation } from '../../kit/api/client';
import { Hint, Muted } from '../../kit/components/layout';
import { SearchBox } from '../../kit/components/search-box';
import { Loaded } from '../../kit/components/states';

export function ApiSearch() {
  const [text, setText] = useState('');
  const [query] = useDebouncedValue(text.trim(), 200);
  const found = useOperation('search_strategy_api', query ? { query } : null, { refresh: 'never', keepPrevious: true });
  return (
    <Stack gap="xs">
      <SearchBox
        size="sm"
        flex="none"
        aria-label="Search the strategy API"
        placeholder="Search the API: trailing stop, indicator, timeframe…"
        value={text}
        onChange={setText}
      />
      {query && (
        <Loaded query={found}>
          {({ entries }) =>
            entries.length === 0 ? (
              <Muted>Nothing matches.</Muted>
            ) : (
              entries.map(({ name, signature, doc }) => (
                <div key={name}>
                  <Code>{name.includes('.') ? `${name.split('.')[0]}: ${signature}` : signature}</Code>
                  <Hint>{doc}</Hint>
                </div>
              ))
            )
          }
        </Loaded>
      )}
    </Stack>
  );
}
