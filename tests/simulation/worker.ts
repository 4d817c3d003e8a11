import '../support/no-disk-flush';
import { takeBatches } from './batches';
import { metaTraderRoute } from './metatrader/route';
import { simulate } from './run';
import { setStage } from './stage';

const [folder = '', ...sidecar] = process.argv.slice(2);
const stage = await setStage(folder, sidecar.length > 0 ? { openRoute: metaTraderRoute(folder, sidecar) } : {});
takeBatches((seed) => simulate(seed, stage));
