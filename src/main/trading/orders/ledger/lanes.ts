import PQueue from 'p-queue';

const PRIORITIES = { look: 0, entry: 1, exit: 2 };

export type Urgency = keyof typeof PRIORITIES;
export type Lanes = ReturnType<typeof createLanes>;

/** Named queues that each run one task at a time, exits first. */
export function createLanes() {
  const lanes = new Map<string, PQueue>();
  return {
    run<T>(name: string, urgency: Urgency, task: () => Promise<T>): Promise<T> {
      const lane = lanes.get(name) ?? new PQueue({ concurrency: 1 });
      lanes.set(name, lane);
      return lane.add(task, { priority: PRIORITIES[urgency] });
    },
    idle: () => Promise.all([...lanes.values()].map((lane) => lane.onIdle())),
  };
}
