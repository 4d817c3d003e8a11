import { Alert, Button, Group, Radio, SimpleGrid, Stack, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconCheck } from '@tabler/icons-react';
import { useState } from 'react';
import type { Output } from '#shared/catalogue';
import type { ClientSetup, ConfigFileView } from '#shared/catalogue/connect';
import type { Profile } from '#shared/pipe';
import { useAction } from '../../kit/api/client';
import { type Look, Tag } from '../../kit/components/badges';
import { CopyTextButton } from '../../kit/components/copy-text-button';
import { Hint, Strong, Verbatim } from '../../kit/components/layout';
import { Problem } from '../../kit/components/states';
import { formatCount } from '../../kit/format/figures';

type Cost = Output<'get_agent_setup'>['profiles'][number];

const PROFILES: Record<Profile, [label: string, use: string]> = {
  all: ['Everything', 'Also writes playbooks and strategies, and runs backtests.'],
  core: ['Core', 'Lists the daily tools, and looks up the rest when needed.'],
  read: ['Read only', 'Sees everything, and can change nothing.'],
};

export const profileLabel = (profile: string): string => PROFILES[profile as Profile]?.[0] ?? profile;

const STATES: Record<ConfigFileView['state'], Look> = {
  absent: ['Not added', 'gray'],
  current: ['Added', 'teal'],
  outdated: ['Points elsewhere', 'yellow'],
  unreadable: ['Cannot be read', 'red'],
};

const WRAPS = { overflowWrap: 'anywhere' } as const;

function ProfileCard({ cost: { profile, tools, tokens }, recommended }: { cost: Cost; recommended: boolean }) {
  const [label, use] = PROFILES[profile];
  return (
    <Radio.Card value={profile} p="sm" h="100%" display="flex" style={{ flexDirection: 'column', gap: 4 }}>
      <Group gap={8} wrap="nowrap">
        <Radio.Indicator size="xs" />
        <Strong>{label}</Strong>
        {recommended && <Tag color="indigo">Suggested</Tag>}
      </Group>
      <Hint flex={1}>{use}</Hint>
      <Text size="xs">
        {tools} tools, about {formatCount(Math.round(tokens / 100) * 100)} tokens
      </Text>
    </Radio.Card>
  );
}

function FileRow({ file: { path, state, problem } }: { file: ConfigFileView }) {
  const [label, color] = STATES[state];
  return (
    <Group gap="xs" wrap="nowrap">
      <Tag color={color}>{label}</Tag>
      <Hint style={WRAPS}>{problem ? `${path}: ${problem}` : path}</Hint>
    </Group>
  );
}

export function ClientPanel({ client, costs }: { client: ClientSetup; costs: Cost[] }) {
  const { id, name, files } = client;
  const [profile, setProfile] = useState(files[0]?.profile ?? client.recommended_profile);
  const [shown, { toggle }] = useDisclosure();
  const add = useAction('add_to_agent', { inline: true });
  const remove = useAction('remove_from_agent');
  const present = files.some(({ state }) => state === 'current' || state === 'outdated');
  const upToDate = files.every((file) => file.profile === profile);
  const backups = add.data?.changed.flatMap(({ backup }) => backup ?? []) ?? [];

  return (
    <Stack gap="sm">
      <Radio.Group label="Tools that the agent gets" value={profile} onChange={(value) => setProfile(value as Profile)}>
        <SimpleGrid cols={3} spacing="xs" mt={6}>
          {costs.map((cost) => (
            <ProfileCard key={cost.profile} cost={cost} recommended={cost.profile === client.recommended_profile} />
          ))}
        </SimpleGrid>
      </Radio.Group>
      {files.map((file) => (
        <FileRow key={file.path} file={file} />
      ))}
      {!client.installed && (
        <Hint>{name} was not found on this computer. It will read this file once it is installed.</Hint>
      )}
      <Problem>{add.error}</Problem>
      {add.data && upToDate && (
        <Alert color="teal" p="xs" icon={<IconCheck size={16} />} style={WRAPS}>
          {client.afterwards} {backups.length > 0 && `The earlier file is kept as ${backups.join(' and ')}.`}
        </Alert>
      )}
      <Group gap="xs">
        <Button disabled={upToDate} loading={add.isPending} onClick={() => add.mutate({ client: id, profile })}>
          {present ? `Save to ${name}` : `Add to ${name}`}
        </Button>
        <CopyTextButton text={client.configurations[profile]}>Copy the configuration</CopyTextButton>
        <Button variant="subtle" color="gray" aria-expanded={shown} onClick={toggle}>
          {shown ? 'Hide it' : 'Show it'}
        </Button>
        {present && (
          <Button variant="subtle" color="gray" ml="auto" onClick={() => remove.mutate({ client: id })}>
            Remove
          </Button>
        )}
      </Group>
      {shown && <Verbatim>{client.configurations[profile]}</Verbatim>}
    </Stack>
  );
}
