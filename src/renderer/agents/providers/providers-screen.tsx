import { Box, SimpleGrid, Text } from '@mantine/core';
import { IconCpu } from '@tabler/icons-react';
import { Fragment } from 'react';
import type { Output } from '#shared/catalogue';
import type { AiFeature } from '#shared/catalogue/providers';
import { useAction, useOperation } from '../../kit/api/client';
import { Hint, Panel, Screen } from '../../kit/components/layout';
import { Empty, Loaded } from '../../kit/components/states';
import { AddProviderButton } from './add-provider-button';
import { HealthPanel } from './health-panel';
import { ProviderRow } from './provider-row';
import { ProviderSelect } from './provider-select';

const FEATURES: Record<AiFeature, string> = {
  sessions: 'Autonomous sessions',
  backtests: 'AI backtests',
  reviews: 'Reviews',
  copilot: 'Copilot',
  generations: 'Preparation, sentiment and research',
};

function FeaturePanel({ features }: Pick<Output<'list_providers'>, 'features'>) {
  const choose = useAction('set_feature_provider');
  return (
    <Panel title="Which provider does what">
      <SimpleGrid cols={3} spacing="xs" style={{ alignItems: 'center' }}>
        {['Feature', 'Provider', 'Fallback'].map((heading) => (
          <Hint key={heading}>{heading}</Hint>
        ))}
        {features.map((choice) => (
          <Fragment key={choice.feature}>
            <Text size="sm">{FEATURES[choice.feature]}</Text>
            <ProviderSelect
              aria-label={`Provider for ${FEATURES[choice.feature]}`}
              none="The first in the list"
              value={choice.provider_id}
              onChange={(provider_id) => choose.mutate({ ...choice, provider_id })}
            />
            <ProviderSelect
              aria-label={`Fallback for ${FEATURES[choice.feature]}`}
              none="None"
              value={choice.fallback_provider_id}
              onChange={(fallback_provider_id) => choose.mutate({ ...choice, fallback_provider_id })}
            />
          </Fragment>
        ))}
      </SimpleGrid>
    </Panel>
  );
}

export function ProvidersScreen() {
  const query = useOperation('list_providers', {});
  return (
    <Screen title="AI Providers" actions={<AddProviderButton />}>
      <Loaded query={query}>
        {({ providers, features }) =>
          providers.length === 0 ? (
            <div className="panel">
              <Empty icon={IconCpu} title="No provider yet" action={<AddProviderButton variant="default" />}>
                Autonomous sessions think with a model of your own: Anthropic, OpenAI, Google, xAI, OpenRouter, or one
                on this PC. An agent that you connect over MCP needs none.
              </Empty>
            </div>
          ) : (
            <>
              <Box component="ul" aria-label="Providers" className="panel rows" m={0} p={0}>
                {providers.map((provider) => (
                  <ProviderRow key={provider.id} provider={provider} />
                ))}
              </Box>
              <HealthPanel providers={providers} />
              <FeaturePanel features={features} />
            </>
          )
        }
      </Loaded>
    </Screen>
  );
}
