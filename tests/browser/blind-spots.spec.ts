import { expect } from '@playwright/test';
import { connectStandIn } from '../mt5/connection';
import { startTerminal } from '../mt5/terminal';
import { goTo, inspect, test } from './fixtures';

test('credit shows apart from equity, and what cannot be judged shows as unknown', async ({ page, app, folder }) => {
  test.slow();
  const terminal = await startTerminal({ folder: folder.file('Broker') });
  const other = await startTerminal({ folder: folder.file('Other'), login: 7 });
  terminal.addDeal({ type: 3, profit: 5000 });
  Object.assign(terminal.symbol('USDJPY'), { tickValueError: 0, profitError: 0 });
  terminal.byHand({ symbol: 'USDJPY', type: 0, volume: 0.1, sl: 149 });
  await connectStandIn(app.call, terminal, { name: 'Broker', make_default: true });
  await connectStandIn(app.call, other, { name: 'Other' });
  await page.reload();
  const main = page.getByRole('main');

  await expect(main.getByText('USDJPY cannot be priced', { exact: true })).toBeVisible();
  await inspect(page, 'home-unknown-risk');

  await goTo(page, 'Accounts');
  await expect(main.getByText('Broker’s credit')).toHaveCount(1);
  await inspect(page, 'accounts-credit');

  other.state.failing.add('positions_get');
  await goTo(page, 'Risk');
  await expect(main.getByText(/The buy of 0.1 USDJPY cannot be priced/)).toBeVisible();
  await expect(main.getByText(/Other cannot be read/)).toBeVisible();
  await expect(main.getByText('Unknown', { exact: true })).toBeVisible();
  await expect(main.getByText('Not counted in equity')).toBeVisible();
  await inspect(page, 'risk-unknown');
  await Promise.all([terminal.close(), other.close()]);
});
