import type { RiskStatus } from '#shared/catalogue/risk';
import { formatAmount } from '#shared/money';
import { formatTime } from '../../kit/format/times';
import { Gauge } from './gauge';

type Line = RiskStatus['lines'][number];

const LABELS: Record<Line['rule'], string> = {
  daily_loss: 'Daily loss',
  weekly_loss: 'Weekly loss',
  overall_loss: 'Overall loss',
  drawdown: 'Drawdown',
  profit_floor: 'Profit floor',
  daily_target: 'Daily profit target',
  weekly_target: 'Weekly profit target',
};

function trailOf({ drawdown, limits, currency }: RiskStatus): string[] {
  if (!drawdown || limits.drawdown_trails === 'fixed') return [];
  if (drawdown.doubt) return ['or higher'];
  return [drawdown.locked ? 'locked' : `trails a peak of ${formatAmount(drawdown.peak, currency)}`];
}

interface Props {
  line: Line;
  status: RiskStatus;
  label?: string;
  more?: string[];
}

export function LineGauge({ line, status, label = LABELS[line.rule], more = [] }: Props) {
  const { rule, pooled, level, size, room, resets_at } = line;
  const money = (amount: number) => formatAmount(amount, status.currency);
  const goal = rule.endsWith('_target');
  // What is only set aside has reached no floor.
  const spent = !goal && status.loss_doubt ? 'None left' : 'Reached';
  const detail = [
    `${goal ? 'Target' : 'Floor'} at ${money(level)}`,
    ...(rule === 'drawdown' ? trailOf(status) : []),
    ...(resets_at ? [`resets ${formatTime(resets_at)}`] : []),
    ...(!goal && status.open_risk === null ? ['open risk unknown'] : []),
    ...more,
  ];
  return (
    <Gauge
      label={pooled ? `${label}, all ${status.money} accounts` : label}
      figure={room > 0 ? `${money(room)} ${goal ? 'to go' : 'left'}` : spent}
      detail={detail.join(' · ')}
      share={size > 0 ? 1 - room / size : 1}
      atRisk={goal || pooled ? 0 : (status.open_risk ?? 0) / Math.max(size, room)}
      goal={goal}
    />
  );
}
