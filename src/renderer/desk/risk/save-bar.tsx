import { Box, Button, Group, Stack, Text } from '@mantine/core';
import { Problem } from '../../kit/components/states';
import type { FormOf } from '../../kit/forms/use-form';

interface Props {
  note: string;
  save: string;
  form: Pick<FormOf<object>, 'problem' | 'saving' | 'dirty' | 'discard'>;
}

/** Ends a long form, and stays in view while it scrolls. */
export function SaveBar({ note, save, form }: Props) {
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
        <Problem>{form.problem}</Problem>
        <Group justify="space-between" wrap="nowrap">
          <Text size="sm">{note}</Text>
          <Group gap="xs" wrap="nowrap" style={{ flexShrink: 0 }}>
            {form.dirty && (
              <Button variant="default" onClick={form.discard}>
                Discard
              </Button>
            )}
            <Button type="submit" loading={form.saving}>
              {save}
            </Button>
          </Group>
        </Group>
      </Stack>
    </Box>
  );
}
