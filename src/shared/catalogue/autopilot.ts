import { cycleOperations } from './cycles';
import { sessionBacktestOperations } from './session-backtests';

export const autopilotOperations = { ...cycleOperations, ...sessionBacktestOperations };
