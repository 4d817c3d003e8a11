/** Mixes a name and numbers into a 32-bit seed. */
export function seedOf(name: string, ...numbers: number[]): number {
  let hash = 0x811c9dc5;
  for (const character of `${name}:${numbers.join(':')}`) {
    hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
  }
  return hash >>> 0;
}

export type Random = () => number;

/** Uniform numbers in [0, 1). Simulated history is defined by this sequence, so it must never change. */
export function seededRandom(seed: number): Random {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
  };
}

/** Roughly normal with mean 0 and deviation 1, and never beyond ±3. */
export const bell = (random: Random): number => (random() + random() + random() - 1.5) * 2;
