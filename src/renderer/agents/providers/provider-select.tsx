import { NativeSelect } from '@mantine/core';
import { useOperation } from '../../kit/api/client';

interface Props {
  label?: string;
  'aria-label'?: string;
  /** What choosing no provider means here. */
  none: string;
  value: string | null;
  onChange(providerId: string | null): void;
}

export function ProviderSelect({ none, value, onChange, ...labels }: Props) {
  const providers = useOperation('list_providers', {}).data?.providers ?? [];
  return (
    <NativeSelect
      {...labels}
      value={value ?? ''}
      onChange={(event) => onChange(event.currentTarget.value || null)}
      data={[{ value: '', label: none }, ...providers.map(({ id, name }) => ({ value: id, label: name }))]}
    />
  );
}
