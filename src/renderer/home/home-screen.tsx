import { Box, SimpleGrid } from '@mantine/core';
import type { RiskStatus } from '#shared/catalogue/risk';
import { formatAmount } from '#shared/money';
import { Notices } from '../desk/risk/notices';
import { whyRiskIsUnknown } from '../desk/risk/unknown-risk';
import { NewOrderButton } from '../desk/ticket/new-order-button';
import { TradeList } from '../desk/trades/trade-list';
import { useOperation } from '../kit/api/client';
import { Amount, Stat } from '../kit/components/figures';
import { HeadroomGauge, nearestFloor } from '../kit/components/headroom';
import { Panel, Screen } from '../kit/components/layout';
import { Loaded } from '../kit/components/states';
import { useAccount, useRiskStatus } from '../kit/state/desk';
import { ActiveSessions } from './active-sessions';
import { Checklist, useChecklistHidden } from './checklist';
import { OwnHistory } from './own-history';

function Tiles({ status }: { status: RiskStatus }) {
  const { currency, open_positions: positions, pending_orders: orders } = status;
  const floor = nearestFloor(status);
  return (
    <SimpleGrid type="container" cols={{ base: 2, '700px': 4 }} spacing="sm">
      <Box className="panel" p="sm">
        <Stat label="Equity" size="lg" detail={`Balance ${formatAmount(status.balance, currency)}`}>
          <Amount value={status.equity} currency={currency} />
        </Stat>
      </Box>
      <Box className="panel" p="sm">
        <Stat label="Today’s P&L" size="lg" detail="Closed and open">
          <Amount value={status.day_pnl} currency={currency} signed />
        </Stat>
      </Box>
      <Box className="panel" p="sm">
        <Stat
          label="Loss headroom"
          size="lg"
          detail={floor && `${floor.rule === 'drawdown' ? 'Drawdown' : 'Limit'} ${formatAmount(floor.size, currency)}`}
        >
          {floor ? <Amount value={floor.room} currency={currency} /> : 'No daily limit'}
        </Stat>
        <HeadroomGauge status={status} />
      </Box>
      <Box className="panel" p="sm">
        <Stat
          label="At risk to the stops"
          size="lg"
          detail={status.open_risk === null ? whyRiskIsUnknown(status) : `${positions} open, ${orders} pending`}
        >
          {status.open_risk === null ? 'Unknown' : <Amount value={status.open_risk} currency={currency} />}
        </Stat>
      </Box>
    </SimpleGrid>
  );
}

export function HomeScreen() {
  const account = useAccount();
  const risk = useRiskStatus();
  const [hidden] = useChecklistHidden();
  const done = useOperation('get_checklist', {}).data;
  // Once there is trading to watch, it comes first, and then the next step.
  const trading = done?.trade_approved;
  const guided = done && !hidden;
  return (
    <Screen title="Home" actions={<NewOrderButton />}>
      <Loaded query={risk}>
        {(status) => (
          <>
            <Notices status={status} />
            <Tiles status={status} />
          </>
        )}
      </Loaded>
      {guided && !trading && (
        <>
          <OwnHistory />
          <Checklist done={done} />
        </>
      )}
      <Panel flush title="Positions">
        {account && <TradeList status="open" accountId={account.id} />}
      </Panel>
      {account && Boolean(risk.data?.pending_orders) && (
        <Panel flush title="Pending orders">
          <TradeList status="pending" accountId={account.id} />
        </Panel>
      )}
      {account && <ActiveSessions accountId={account.id} />}
      {guided && trading && (
        <>
          <Checklist done={done} />
          <OwnHistory />
        </>
      )}
    </Screen>
  );
}
