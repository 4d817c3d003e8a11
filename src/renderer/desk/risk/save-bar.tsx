import { Box, Button, Group, Stack, Text } from '@mantine/core';
import { FormNotices, type FormState, Submit } from '../../kit/forms/form';

interface Props {
  note: string;
  save: string;
  form: FormState;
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
        <FormNotices form={form} />
        <Group justify="space-between" wrap="nowrap">
          <Text size="sm">{note}</Text>
          <Group gap="xs" wrap="nowrap" style={{ flexShrink: 0 }}>
            {form.dirty && (
              <Button variant="default" onClick={form.discard}>
                Discard
              </Button>
            )}
            <Submit form={form}>{save}</Submit>
          </Group>
        </Group>
      </Stack>
    </Box>
  );
}
