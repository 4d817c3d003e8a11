import type { Handlers } from '#shared/catalogue';
import { SECOND_MS } from '#shared/units';
import type { Uses } from '../../platform/events/foundation';
import { within } from '../../platform/runtime/clock';

const TEST_TOAST = {
  title: 'Countersign test',
  message: 'Requests for approval will look like this. Press the button.',
  buttons: ['I see it'],
  lifetimeMs: 30 * SECOND_MS,
};

export const testToastHandlers = ({ toaster, clock }: Uses<'clock' | 'toaster'>): Handlers<'send_test_toast'> => ({
  async send_test_toast() {
    const { promise, resolve } = Promise.withResolvers<boolean>();
    const takeDown = toaster.show(TEST_TOAST, () => resolve(true));
    const pressed = (await within(clock, TEST_TOAST.lifetimeMs, promise)) ?? false;
    takeDown();
    return { pressed };
  },
});
