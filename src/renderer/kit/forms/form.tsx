import { Button, type ButtonProps, Stack, type StackProps } from '@mantine/core';
import { Caution, TextButton } from '../components/layout';
import { Problem } from '../components/states';
import type { FormOf } from './use-form';

export type FormState = Pick<FormOf<object>, 'submit' | 'saving' | 'problem' | 'dirty' | 'restored' | 'discard'>;
type Props = { form: FormState };

export const Submit = ({ form, ...button }: Props & ButtonProps) => (
  <Button type="submit" loading={form.saving} {...button} />
);

/** Says that a form opened with earlier edits, and why it was not saved. */
export const FormNotices = ({ form }: Props) => (
  <>
    {form.restored && (
      <Caution>
        This holds edits that you did not save. <TextButton onClick={form.discard}>Discard them</TextButton>
      </Caution>
    )}
    <Problem>{form.problem}</Problem>
  </>
);

/** With `submit` it ends in a button of that name. Without, it holds its own `Submit`. */
export function Form({
  form,
  submit,
  disabled,
  children,
  ...stack
}: Props & StackProps & { submit?: string; disabled?: boolean }) {
  return (
    <Stack component="form" gap="sm" onSubmit={form.submit} {...stack}>
      {children}
      <FormNotices form={form} />
      {submit && (
        <Submit form={form} ml="auto" disabled={disabled}>
          {submit}
        </Submit>
      )}
    </Stack>
  );
}
