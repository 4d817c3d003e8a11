import { Progress } from '@mantine/core';
import type { RiskStatus } from '#shared/catalogue/risk';

/** How much of today's loss limit is left. */
export function HeadroomGauge({ status: { daily_headroom: left, daily_loss_limit: limit } }: { status: RiskStatus }) {
  if (left === null || !limit) return null;
  const percent = Math.max(0, Math.min(100, (left / limit) * 100));
  const color = percent > 50 ? 'teal' : percent > 20 ? 'yellow' : 'red';
  return (
    <Progress value={percent} color={color} size={4} mt={3} aria-label="Share of today’s loss limit that is left" />
  );
}
