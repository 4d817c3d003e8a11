import { Box, Button, Group, Stack, Text } from '@mantine/core';
import { Problem } from '../../kit/components/states';

interface Props {
  note: string;
  save: string;
  error: Error | null;
  saving: boolean;
  /** Absent when there is nothing to discard. */
  onDiscard: (() => void) | undefined;
}

/** Ends a long form, and stays in view while it scrolls. */
export function SaveBar({ note, save, error, saving, onDiscard }: Props) {
  return (
    <Box
      className="panel"
      pos="sticky"
      bottom={0}
      px="md"
      py="xs"
      style={{ zIndex: 5, boxShadow: 'var(--mantine-shadow-lg)' }}
    >
      <Stack gap="xs">
        {error && <Problem>{error.message}</Problem>}
        <Group justify="space-between" wrap="nowrap">
          <Text size="sm">{note}</Text>
          <Group gap="xs" wrap="nowrap" style={{ flexShrink: 0 }}>
            {onDiscard && (
              <Button variant="default" onClick={onDiscard}>
                Discard
              </Button>
            )}
            <Button type="submit" loading={saving}>
              {save}
            </Button>
          </Group>
        </Group>
      </Stack>
    </Box>
  );
}
