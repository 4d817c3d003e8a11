import { Anchor, Text } from '@mantine/core';
import { Link } from 'wouter';
import { useOperation } from '../api/client';

export const useLacksProvider = (): boolean => useOperation('list_providers', {}).data?.providers.length === 0;

export function NeedsProvider() {
  return (
    <Text size="sm">
      This needs a model. Add one under{' '}
      <Anchor component={Link} href="~/providers" inherit underline="always">
        AI Providers
      </Anchor>
      .
    </Text>
  );
}
