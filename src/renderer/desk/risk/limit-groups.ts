import type { LimitName } from '#shared/limits';

export interface LimitGroup {
  title: string;
  /** Each limit, with the line shown under its label. */
  hints: Partial<Record<LimitName, string>>;
  /** Absent from the global limits. */
  ofAccount?: boolean;
}

export const LIMIT_GROUPS: LimitGroup[] = [
  {
    title: 'Challenge',
    ofAccount: true,
    hints: {
      initial_capital: 'Empty works it out from the deals',
      start_date: 'Earlier deals are left out',
      highest_opening_balance: 'Only if the deals begin later',
      challenge_target_percent: 'Of initial capital',
      challenge_min_trading_days: 'Days with a new position',
      challenge_max_best_day_percent: 'More delays a pass',
    },
  },
  {
    title: 'Losses',
    hints: {
      max_daily_loss_percent: 'Open trades count',
      daily_loss_basis: 'As it stands at the reset',
      max_weekly_loss_percent: 'Of Monday’s opening balance',
      max_overall_loss_percent: 'Of initial capital',
      overall_loss_trails: 'Follows the best opening balance',
      max_loss_streak: 'Then entries pause',
      loss_streak_cooldown_minutes: 'From the last loss',
    },
  },
  {
    title: 'Trading day',
    hints: { day_start_time: 'When daily limits reset', day_start_zone: 'A name, or an offset like UTC+3' },
  },
  {
    title: 'Each trade',
    hints: {
      max_risk_per_trade_percent: 'Of equity, with commission',
      max_lots: 'A hard cap',
      min_reward_to_risk: 'Needs a take-profit',
      max_spread_points: 'At the moment of sending',
      allowed_symbols: 'As the broker spells them',
      require_stop_loss: 'On every entry',
    },
  },
  {
    title: 'Exposure',
    hints: {
      max_open_positions: 'Pending orders count',
      max_open_per_symbol: 'Pending orders count',
      max_trades_per_day: 'Pending orders count',
      max_lots_per_symbol: 'Both sides added up',
      max_currency_exposure_percent: 'Value held one way, of equity',
      count_foreign_trades: 'Their losses always count',
    },
  },
  {
    title: 'Profit',
    hints: {
      daily_profit_target_percent: 'Ends the day’s entries',
      weekly_profit_target_percent: 'Ends the week’s entries',
      profit_floor_trigger_percent: 'Of the day’s opening balance',
      profit_floor_percent: 'A fixed floor, once armed',
      profit_floor_trail_percent: 'A trailing floor, once armed',
    },
  },
  {
    title: 'News',
    hints: {
      news_blackout_impact: 'Needs an up-to-date calendar',
      news_minutes_before: 'When the window opens',
      news_minutes_after: 'When it closes',
      news_currencies: 'Whose events count',
    },
  },
];
