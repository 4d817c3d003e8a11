import { NumberInput, type NumberInputProps } from '@mantine/core';

export function PriceInput({ digits, ...props }: NumberInputProps & { digits: number }) {
  return <NumberInput min={0} decimalScale={digits} step={10 / 10 ** digits} allowNegative={false} {...props} />;
}
