import { Group, PasswordInput } from '@mantine/core';
import { Form, Submit } from '../../kit/forms/form';
import { useForm } from '../../kit/forms/use-form';

interface Props {
  /** The argument that it fills. */
  field: string;
  label: string;
  description: string;
  /** One is stored already. */
  saved: boolean;
  /** The form may be sent empty, to use the stored one. */
  optional?: boolean;
  action: string;
  save(secret: string): Promise<unknown>;
}

/** One secret and its button. The field is emptied once the app has taken it. */
export function SecretForm({ field, saved, optional = false, action, save, ...words }: Props) {
  const secretIn = (values: Record<string, string>) => values[field]?.trim() ?? '';
  const form = useForm({ initial: { [field]: '' }, adds: true, save: (values) => save(secretIn(values)) });
  return (
    <Form form={form} gap="xs">
      <Group gap="xs" align="flex-end">
        <PasswordInput
          {...words}
          flex={1}
          size="xs"
          placeholder={saved ? 'Saved' : undefined}
          {...form.getInputProps(field)}
        />
        <Submit form={form} disabled={!optional && !secretIn(form.values)}>
          {action}
        </Submit>
      </Group>
    </Form>
  );
}
