import { expect as usualExpect } from '@playwright/test';
import { MODEL_ENV, type ModelServer, startModelServer } from '../support/model-server';
import { serve } from '../support/processes';
import { test as base } from './fixtures';

/** The first call of a model loads its SDK, which takes seconds on a busy machine. */
export const expect = usualExpect.configure({ timeout: 30_000 });

/** Adds a stand-in model server, whose key the app is given. */
export const test = base.extend<{ model: ModelServer }>({
  async app({ database }, use) {
    const app = await serve(database, MODEL_ENV);
    await app.call('update_settings', { toasts: false });
    await use(app);
    await app.stop();
  },
  async model({ app: _running }, use) {
    const model = await startModelServer();
    await use(model);
    await model.close();
  },
});
