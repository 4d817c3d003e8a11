import { Button, Group, Title } from '@mantine/core';
import { IconPlus, IconX } from '@tabler/icons-react';
import { IconButton } from '../../kit/components/icon-button';
import { NumberField } from '../../kit/components/number-field';

interface CountProps {
  label: string;
  value: number;
  max: number;
  error: string | undefined;
  onChange(value: number): void;
}

/** A whole number from 1 up. */
export function CountField({ value, onChange, ...field }: CountProps) {
  return (
    <NumberField
      {...field}
      size="xs"
      w={110}
      min={1}
      decimals={0}
      required
      value={value}
      onChange={(typed) => onChange(Number(typed))}
    />
  );
}

export function RowsHeading({ title, add, onAdd }: { title: string; add: string; onAdd: (() => void) | undefined }) {
  return (
    <Group justify="space-between" mt="xs">
      <Title order={3}>{title}</Title>
      <Button variant="default" leftSection={<IconPlus size={14} />} disabled={!onAdd} onClick={onAdd}>
        {add}
      </Button>
    </Group>
  );
}

export function RemoveButton({ what, onClick }: { what: string; onClick(): void }) {
  return <IconButton ml="auto" mt={24} label={`Remove ${what}`} onClick={onClick} icon={IconX} />;
}
