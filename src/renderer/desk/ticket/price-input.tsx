import { NumberField, type NumberFieldProps } from '../../kit/components/number-field';

export function PriceInput({ digits, ...props }: NumberFieldProps & { digits: number }) {
  return <NumberField decimals={digits} step={10 / 10 ** digits} {...props} />;
}
