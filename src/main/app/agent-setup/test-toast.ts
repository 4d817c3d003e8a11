import type { Handlers } from '#shared/catalogue';
import { SECOND_MS } from '#shared/units';
import type { Uses } from '../../platform/events/foundation';
import type { Toaster } from '../../trading/toasts/toaster';

const TEST_TOAST = {
  title: 'Countersign test',
  message: 'Requests for approval will look like this. Press the button.',
  buttons: ['I see it'],
  lifetimeMs: 30 * SECOND_MS,
};

export const testToastHandlers = ({
  toaster,
  clock,
}: Uses<'clock'> & { toaster: Toaster }): Handlers<'send_test_toast'> => ({
  async send_test_toast() {
    const { promise, resolve } = Promise.withResolvers<boolean>();
    const takeDown = toaster.show(TEST_TOAST, () => resolve(true));
    const stopWaiting = clock.after(TEST_TOAST.lifetimeMs, () => resolve(false));
    const pressed = await promise;
    stopWaiting();
    takeDown();
    return { pressed };
  },
});
