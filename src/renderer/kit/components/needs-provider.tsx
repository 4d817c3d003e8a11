import { Text } from '@mantine/core';
import { useOperation } from '../api/client';
import { TextLink } from './layout';

export const useLacksProvider = (): boolean => useOperation('list_providers', {}).data?.providers.length === 0;

export function NeedsProvider() {
  return (
    <Text size="sm">
      This needs a model. Add one under <TextLink href="~/providers">AI Providers</TextLink>.
    </Text>
  );
}
