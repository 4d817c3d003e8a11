import { Alert } from '@mantine/core';
import { IconAlertTriangle, IconEyeOff, IconHandStop, IconNews } from '@tabler/icons-react';
import type { RiskStatus } from '#shared/catalogue/risk';
import { TextLink } from '../../kit/components/layout';
import { forTrader } from '../../kit/format/wording';
import { FloorNeeded } from './drawdown-floor';
import { OpeningEquity } from './opening-equity';

const lines = (texts: string[]) => texts.map((text) => <div key={text}>{forTrader(text)}</div>);

/** Whatever keeps the account from taking entries now, or its limits from meaning what they say. */
export function Notices({ status }: { status: RiskStatus }) {
  const blocks = [
    ...(status.halt ? ['Trading is halted until you lift the halt, in the top bar.'] : []),
    ...status.breaches.filter(({ code }) => code !== 'unknown_drawdown').map(({ message }) => message),
  ];
  return (
    <>
      {blocks.length > 0 && (
        <Alert color="red" icon={<IconHandStop size={16} />} title="Entries are blocked. Closing still works.">
          {lines(blocks)}
          {status.breaches.some(({ code }) => code === 'calendar_outdated') && (
            <TextLink href="~/calendar" c="inherit">
              Open the calendar
            </TextLink>
          )}
        </Alert>
      )}
      {status.warnings.length > 0 && (
        <Alert color="yellow" icon={<IconAlertTriangle size={16} />} title="A limit needs correcting">
          {lines(status.warnings)}
        </Alert>
      )}
      {status.opposing.length > 0 && (
        <Alert
          color="red"
          icon={<IconAlertTriangle size={16} />}
          title="Trades oppose each other, which your limits forbid"
        >
          {lines(status.opposing)}
        </Alert>
      )}
      {status.loss_doubt && (
        <Alert color="yellow" icon={<IconEyeOff size={16} />} title="Your headroom is lower for now">
          {status.loss_doubt}
        </Alert>
      )}
      {status.pool_doubt && (
        <Alert color="yellow" icon={<IconEyeOff size={16} />} title="The global limits cannot be judged on the total">
          {forTrader(status.pool_doubt)}
        </Alert>
      )}
      {status.blackouts.length > 0 && (
        <Alert color="yellow" icon={<IconNews size={16} />} title="News blackout">
          {lines(status.blackouts)}
        </Alert>
      )}
      <FloorNeeded status={status} />
      {status.needs_opening_equity && <OpeningEquity status={status} />}
    </>
  );
}
