import { z } from 'zod';
import { family } from './operation';

const operation = family('Settings');

const settingsSchema = z.strictObject({
  approval_expiry_seconds: z.int().min(1).max(3600),
  price_tolerance_percent: z.number().min(0).max(100),
  toasts: z.boolean(),
  sound: z.boolean(),
  authoring: z.boolean(),
  /** It takes effect once the practice account holds nothing. */
  practice_netting: z.boolean(),
});

export type Settings = z.infer<typeof settingsSchema>;

export const DEFAULT_SETTINGS: Settings = {
  approval_expiry_seconds: 120,
  price_tolerance_percent: 10,
  toasts: true,
  sound: true,
  authoring: false,
  practice_netting: false,
};

export const MAX_VIEW_CHOICES = 200;

export const settingsOperations = {
  get_settings: operation({
    description: 'Gets the app’s settings.',
    access: 'person',
    input: {},
    output: { settings: settingsSchema },
  }),
  update_settings: operation({
    description: 'Changes the given settings.',
    access: 'person',
    input: settingsSchema.partial().shape,
    output: { settings: settingsSchema },
  }),
  get_view_choices: operation({
    description: 'Gets the tabs, filters, account and theme that the trader last chose.',
    access: 'person',
    input: {},
    output: { choices: z.record(z.string(), z.string()) },
  }),
  set_view_choice: operation({
    description: `Remembers one choice of view, and leaves the others as they are. At most ${MAX_VIEW_CHOICES} are kept.`,
    access: 'person',
    input: { name: z.string().min(1).max(60), value: z.string().max(200) },
    output: {},
  }),
};
