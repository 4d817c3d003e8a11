import { Alert } from '@mantine/core';
import { IconEyeOff, IconHandStop, IconNews } from '@tabler/icons-react';
import type { RiskStatus } from '../../shared/catalogue/risk';
import { forTrader } from '../text/wording';
import { OpeningEquity } from './opening-equity';

const lines = (texts: string[]) => texts.map((text) => <div key={text}>{forTrader(text)}</div>);

/** Whatever keeps the account from taking entries now. */
export function Notices({ status }: { status: RiskStatus }) {
  const blocks = [
    ...(status.halt ? ['Trading is halted until you lift the halt, in the top bar.'] : []),
    ...status.breaches.map(({ message }) => message),
  ];
  return (
    <>
      {blocks.length > 0 && (
        <Alert color="red" icon={<IconHandStop size={16} />} title="Entries are blocked. Closing still works.">
          {lines(blocks)}
        </Alert>
      )}
      {status.pool_doubt && (
        <Alert color="yellow" icon={<IconEyeOff size={16} />} title="The global limits cannot be judged on the total">
          {status.pool_doubt}
        </Alert>
      )}
      {status.blackouts.length > 0 && (
        <Alert color="yellow" icon={<IconNews size={16} />} title="News blackout">
          {lines(status.blackouts)}
        </Alert>
      )}
      {status.needs_opening_equity && <OpeningEquity status={status} />}
    </>
  );
}
