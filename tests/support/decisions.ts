import type { Decision } from '#shared/autopilot';

export const NO_WAKE: Decision['wake'] = { in_minutes: null, at_bar_close: null, price_above: null, price_below: null };

export const hold = (wake: Partial<Decision['wake']> = {}, more: Partial<Decision> = {}): Decision => ({
  reasoning: 'Nothing to do.',
  action: 'hold',
  confidence: 0.5,
  playbook_id: null,
  idea_id: null,
  order: null,
  replaces: [],
  changes: [],
  wake: { ...NO_WAKE, ...wake },
  ...more,
});

export const buy = (order: Partial<Decision['order']> = {}, more: Partial<Decision> = {}): Decision =>
  hold(
    {},
    {
      action: 'open',
      reasoning: 'The pullback held.',
      order: {
        side: 'buy',
        order_type: 'market',
        price: null,
        stop_loss: 1.0951,
        take_profit: null,
        expires_in_minutes: null,
        targets: [],
        rules: [],
        alternatives: [],
        ...order,
      },
      ...more,
    },
  );

type Change = Decision['changes'][number];

export const manage = (...changes: (Pick<Change, 'trade_id' | 'action'> & Partial<Change>)[]): Decision =>
  hold(
    {},
    {
      action: 'manage',
      changes: changes.map((change) => ({
        close_percent: null,
        stop_loss: null,
        take_profit: null,
        price: null,
        targets: [],
        rules: [],
        ...change,
      })),
    },
  );
