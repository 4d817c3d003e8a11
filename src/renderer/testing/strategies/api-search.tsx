import { Code, Stack, Text, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { IconSearch } from '@tabler/icons-react';
import { useState } from 'react';
import { useOperation } from '../../kit/api/client';
import { Loaded } from '../../kit/components/states';

export function ApiSearch() {
  const [text, setText] = useState('');
  const [query] = useDebouncedValue(text.trim(), 200);
  const found = useOperation('search_strategy_api', query ? { query } : null, { refresh: 'never', keepPrevious: true });
  return (
    <Stack gap="xs">
      <TextInput
        aria-label="Search the strategy API"
        placeholder="Search the API: trailing stop, indicator, timeframe…"
        leftSection={<IconSearch size={14} />}
        maxLength={200}
        value={text}
        onChange={(event) => setText(event.currentTarget.value)}
      />
      {query && (
        <Loaded query={found}>
          {({ entries }) =>
            entries.length === 0 ? (
              <Text size="sm" c="dimmed">
                Nothing matches.
              </Text>
            ) : (
              entries.map(({ name, signature, doc }) => (
                <div key={name}>
                  <Code>{name.includes('.') ? `${name.split('.')[0]}: ${signature}` : signature}</Code>
                  <Text size="xs" c="dimmed">
                    {doc}
                  </Text>
                </div>
              ))
            )
          }
        </Loaded>
      )}
    </Stack>
  );
}
