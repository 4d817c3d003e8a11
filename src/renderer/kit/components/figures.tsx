import { Box, Stack, Text, type TextProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { formatSum } from '../format/figures';
import { Hint } from './layout';

export const toneOf = (value: number): string | undefined =>
  value === 0 ? undefined : value > 0 ? 'var(--cs-up)' : 'var(--cs-down)';

interface AmountProps extends TextProps {
  value: number | null;
  currency: string;
  /** For profit and loss: a sign, and a colour to match. */
  signed?: boolean;
}

export function Amount({ value, currency, signed = false, ...text }: AmountProps) {
  return (
    <Text span inherit c={signed && value !== null ? toneOf(value) : undefined} {...text}>
      {`${signed && value !== null && value > 0 ? '+' : ''}${formatSum(value, currency)}`}
    </Text>
  );
}

interface StatProps {
  label: string;
  children: ReactNode;
  detail?: ReactNode;
  size?: 'sm' | 'md' | 'lg' | 'xl';
}

export function Stat({ label, children, detail, size = 'md' }: StatProps) {
  return (
    <Stack gap={0} miw={0}>
      <Hint>{label}</Hint>
      <Text component="div" size={size} fw={600} lh={1.35}>
        {children}
      </Text>
      {detail && <Hint component="div">{detail}</Hint>}
    </Stack>
  );
}

/** An amount's size beside the largest of its table, in its sign's colour. */
export const AmountBar = ({ amount, largest, width }: { amount: number; largest: number; width: number }) => (
  <Box w={width} flex="none">
    <Box h={6} bdrs={2} miw={2} w={`${(Math.abs(amount) / largest) * 100}%`} bg={toneOf(amount)} />
  </Box>
);
