import './backtests.css';
import { Route, Switch } from 'wouter';
import { BacktestList } from './backtest-list';
import { BacktestPage } from './backtest-page';
import { ComparePage } from './compare-page';

export function BacktestsScreen() {
  return (
    <Switch>
      <Route path="/compare/:first/:second">{({ first, second }) => <ComparePage ids={[first, second]} />}</Route>
      <Route path="/:id">{({ id }) => <BacktestPage key={id} id={id} />}</Route>
      <Route component={BacktestList} />
    </Switch>
  );
}
