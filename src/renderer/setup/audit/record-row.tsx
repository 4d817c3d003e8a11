import { Anchor, Box, Group, Text, UnstyledButton } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { AuditRow } from '#shared/catalogue/journal';
import { StateTag } from '../../kit/components/badges';
import { FieldList } from '../../kit/components/field-list';
import { Hint, Muted } from '../../kit/components/layout';
import { exactTime } from '../../kit/format/times';
import { actionOf, fieldsOf, gistOf, surfaceOf } from './wording';

const KINDS = { person: ['You', 'indigo'], agent: ['Agent', 'grape'], system: ['App', 'gray'] } as const;

/** One line, which opens to all that was recorded. */
export function RecordRow({ record, onFollow }: { record: AuditRow; onFollow(): void }) {
  const [open, { toggle }] = useDisclosure();
  const { time, actor } = record;
  return (
    <>
      <UnstyledButton
        display="block"
        w="100%"
        px="md"
        py={8}
        aria-expanded={open}
        onClick={toggle}
        style={{ outlineOffset: -2 }}
      >
        <Group gap="sm" wrap="nowrap">
          <Hint w={140} flex="none">
            {exactTime(time)}
          </Hint>
          <Muted flex={1} truncate>
            <Text span inherit fw={500} c="var(--mantine-color-text)" mr={8}>
              {actionOf(record)}
            </Text>{' '}
            {gistOf(record)}
          </Muted>
          <Hint maw={160} truncate>
            {surfaceOf(actor)}
          </Hint>
          <Group w={52} flex="none" justify="flex-end">
            <StateTag look={KINDS[actor.kind]} />
          </Group>
        </Group>
      </UnstyledButton>
      {open && (
        <Box pl={168} pr="md" pb="sm">
          <FieldList fields={fieldsOf(record)} />
          <Anchor component="button" size="xs" onClick={onFollow}>
            Show related records
          </Anchor>
        </Box>
      )}
    </>
  );
}
