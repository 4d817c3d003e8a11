import { Alert, Select, Stack, Text } from '@mantine/core';
import { IconRobotOff } from '@tabler/icons-react';
import { automationNotice, FUNDED_NEXT, PRESETS, type PresetId, sourceNotice } from '#shared/risk-presets';
import { Hint, Muted, Panel } from '../../kit/components/layout';
import { PRESET_CHOICES } from '../../kit/components/preset-choices';

export const stanceOf = (id: PresetId): string =>
  `This firm ${PRESETS[id].bans_automation ? 'bans' : 'restricts'} automation`;

/** What the trader must know of a preset before it is applied. */
export function PresetNotice({ id }: { id: PresetId }) {
  const preset = PRESETS[id];
  const source = sourceNotice(preset);
  return (
    <>
      <Alert color={preset.bans_automation ? 'red' : 'yellow'} icon={<IconRobotOff size={16} />} title={stanceOf(id)}>
        {automationNotice(preset)}
      </Alert>
      {source && <Text size="sm">{source}</Text>}
      <Text size="sm">{preset.caveat}</Text>
    </>
  );
}

export function PresetChoice({ chosen, onChoose }: { chosen: PresetId | null; onChoose(id: PresetId): void }) {
  const facts = chosen && PRESETS[chosen].market === 'futures' ? 'start date' : 'initial capital and start date';
  return (
    <Panel title="Prop-firm preset">
      <Stack gap="xs">
        <Select
          aria-label="Preset"
          maw={320}
          searchable
          placeholder="Choose a programme to fill in the form"
          nothingFoundMessage="No preset has that name"
          data={PRESET_CHOICES}
          value={chosen}
          onChange={(id) => id && onChoose(id as PresetId)}
        />
        {chosen && <PresetNotice id={chosen} />}
        <Muted>
          {chosen && `Give your ${facts} below. `}A preset is a starting point: firms change their rules, so check each
          figure against your contract.
        </Muted>
        {!chosen && <Hint>{FUNDED_NEXT}</Hint>}
      </Stack>
    </Panel>
  );
}
