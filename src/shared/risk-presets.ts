import type { Limits } from './limits';

export const PRESET_IDS = ['ftmo_2_step', 'ftmo_1_step', 'the5ers_high_stakes', 'alpha_capital'] as const;
export type PresetId = (typeof PRESET_IDS)[number];

export interface Preset {
  name: string;
  /** What the trader has to check or add. */
  caveat: string;
  limits: Partial<Limits>;
}

/** Every preset sets the same limits, so that nothing of one programme lingers under the next. */
const PROGRAMME = {
  day_start_time: '00:00',
  max_overall_loss_percent: null,
  overall_loss_trails: false,
  challenge_target_percent: null,
  challenge_min_trading_days: null,
  challenge_max_best_day_percent: null,
  count_foreign_trades: true,
} satisfies Partial<Limits>;

const FTMO = {
  ...PROGRAMME,
  day_start_zone: 'Europe/Prague',
  daily_loss_basis: 'initial_capital',
  max_overall_loss_percent: 10,
  challenge_target_percent: 10,
} satisfies Partial<Limits>;

/** Starting points, from the firms' own pages. Firms change their rules, and no preset promises compliance. */
export const PRESETS: Record<PresetId, Preset> = {
  ftmo_2_step: {
    name: 'FTMO 2-Step',
    caveat:
      'Set the target to 5% for the second step. A funded Standard account also needs the news blackout and flattening before the weekend.',
    limits: { ...FTMO, max_daily_loss_percent: 5, challenge_min_trading_days: 4 },
  },
  ftmo_1_step: {
    name: 'FTMO 1-Step',
    caveat: 'The daily limit is assumed to be a share of initial capital, as in the 2-Step.',
    limits: { ...FTMO, max_daily_loss_percent: 3, overall_loss_trails: true, challenge_max_best_day_percent: 50 },
  },
  the5ers_high_stakes: {
    name: 'The5ers High Stakes',
    caveat: 'Add your step’s profit target, and check that the server’s clock is at UTC+3.',
    limits: {
      ...PROGRAMME,
      day_start_zone: 'UTC+3',
      max_daily_loss_percent: 5,
      daily_loss_basis: 'higher_of_balance_and_equity',
      max_overall_loss_percent: 10,
    },
  },
  alpha_capital: {
    name: 'Alpha Capital',
    caveat: 'It holds the daily limit only. Add your plan’s overall limit and profit target.',
    limits: { ...PROGRAMME, day_start_zone: 'UTC+2', max_daily_loss_percent: 5, daily_loss_basis: 'opening_balance' },
  },
};
