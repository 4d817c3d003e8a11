import { Checkbox, Stack } from '@mantine/core';
import type { Scope } from '#shared/catalogue/access';

export const SCOPE_NAMES: Record<Scope, [label: string, meaning: string]> = {
  'mcp:read': ['Read', 'Prices, accounts, trades and the library.'],
  'mcp:write': ['Write', 'Edit the library, run backtests and virtual sessions, tighten limits and halt.'],
  'mcp:trade': ['Ask to trade', 'Propose orders and start live sessions. It can never approve an order.'],
};

interface Props {
  offered: readonly Scope[];
  value: Scope[];
  onChange(scopes: Scope[]): void;
}

export function ScopeChoice({ offered, value, onChange }: Props) {
  return (
    <Checkbox.Group label="It may" value={value} onChange={(scopes) => onChange(scopes as Scope[])}>
      <Stack gap={6} mt={6}>
        {offered.map((scope) => (
          <Checkbox key={scope} value={scope} label={SCOPE_NAMES[scope][0]} description={SCOPE_NAMES[scope][1]} />
        ))}
      </Stack>
    </Checkbox.Group>
  );
}
