import { useForm as useFields } from '@mantine/form';
import { useDidUpdate } from '@mantine/hooks';
import { notifications } from '@mantine/notifications';
import { type SyntheticEvent, useEffect, useRef, useState } from 'react';
import { useTask } from '../api/client';
import { place } from '../api/refusals';
import { isSame } from '../format/numbers';
import { keep, kept } from './unsaved';

const LEFT_UNSAVED = { id: 'unsaved', color: 'yellow', message: 'Not saved yet. Your edits are kept for your return.' };

interface Options<Values, Result> {
  /** What is saved now. When it changes, the fields that the trader has not edited follow it. */
  initial: Values;
  /** Calls the operation. The core checks the values, and its refusal is shown beside the fields that it names. */
  save(values: Values, edits: Partial<Values>): Promise<Result>;
  onSaved?(result: Result): void;
  /** It adds something, so it is empty again after saving. */
  adds?: boolean;
  /** Unsaved edits are kept under this name when the form goes. Give the form a `key` if the name can change. */
  keepAs?: string;
  /** These fields are never kept, and are emptied once saved. */
  secrets?: (keyof Values)[];
}

export type FormOf<Values extends object> = ReturnType<typeof useForm<Values, unknown>>;

/** The fields of `values` that differ from `base`. */
export const editsOf = <Values extends object>(base: Values, values: Values) =>
  Object.fromEntries(
    Object.entries(values).filter(([field, value]) => !isSame(value, base[field as keyof Values])),
  ) as Partial<Values>;

/** Every form that saves: its values, its refusals, its unsaved edits, and one save at a time. */
export function useForm<Values extends object, Result>(options: Options<Values, Result>) {
  const { initial, save, onSaved, adds, keepAs, secrets = [] } = options;
  const [base, setBase] = useState(initial);
  const [restored, setRestored] = useState(() => (keepAs ? kept<Partial<Values>>(keepAs) : undefined));
  const [problem, setProblem] = useState<string>();
  // Only a field that this render shows can show a fault.
  const shown = useRef<string[]>([]);
  shown.current = [];
  const form = useFields<Values>({
    initialValues: { ...initial, ...restored },
    enhanceGetInputProps: ({ field }) => void shown.current.push(String(field)),
  });
  const edits = editsOf(base, form.values);
  const dirty = Object.keys(edits).length > 0;
  const withoutSecrets = (values: Values) => ({
    ...values,
    ...Object.fromEntries(secrets.map((field) => [field, ''])),
  });

  function restart(from: Values, still: Partial<Values> = {}): void {
    setBase(from);
    form.setValues({ ...from, ...still });
  }

  function discard(from = initial, still: Partial<Values> = {}): void {
    if (keepAs) keep(keepAs, undefined);
    setRestored(undefined);
    setProblem(undefined);
    restart(from, still);
  }

  const saving = useTask(
    async (values: Values) => {
      setProblem(undefined);
      form.clearErrors();
      try {
        const result = await save(values, editsOf(base, values));
        const typedSince = editsOf(values, form.getValues());
        discard(adds ? initial : withoutSecrets(values), typedSince);
        return result;
      } catch (error) {
        const { errors, problems } = place([error as Error], shown.current);
        form.setErrors(errors);
        setProblem(problems[0]);
        throw error;
      }
    },
    { inline: true },
  );

  useDidUpdate(() => restart(initial, edits), [JSON.stringify(initial)]);
  useEffect(() => {
    const work = editsOf(base, withoutSecrets(form.values));
    if (keepAs) keep(keepAs, Object.keys(work).length > 0 ? work : undefined);
  });
  useEffect(() => {
    if (!keepAs) return;
    if (kept(keepAs)) notifications.hide(LEFT_UNSAVED.id);
    return () => void (kept(keepAs) && notifications.show(LEFT_UNSAVED));
  }, [keepAs]);

  return {
    ...form,
    edits,
    dirty,
    /** It opened with edits from an earlier visit. */
    restored: dirty && restored !== undefined,
    /** A refusal that belongs to no field in view. */
    problem,
    saving: saving.isPending,
    result: saving.data,
    discard: () => discard(),
    /** For a field that takes no `getInputProps`. */
    errorAt: (field: string): string | undefined => form.getInputProps(field).error,
    submit(event?: SyntheticEvent): void {
      event?.preventDefault();
      // React would hand it on to a form whose dialog this one is in.
      event?.stopPropagation();
      saving.mutate(form.getValues(), { onSuccess: (result) => onSaved?.(result) });
    },
  };
}
