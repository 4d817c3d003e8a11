import { NumberField, type NumberFieldProps } from '../../kit/components/number-field';

/** Lots, or a percentage that stands for them. */
export const SizeInput = (props: NumberFieldProps) => (
  <NumberField notZero="Give more than 0." step={0.01} {...props} />
);
