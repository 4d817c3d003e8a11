import { z } from 'zod';

export const actorSchema = z.object({
  kind: z.enum(['person', 'agent', 'system']),
  /** For an agent this is the name that its client reported: a label, never a right. */
  name: z.string(),
  surface: z.string(),
});

/** Who did something. It comes from the transport that a call arrived on, never from an argument. */
export type Actor = z.infer<typeof actorSchema>;

export const SYSTEM: Actor = { kind: 'system', name: 'Countersign', surface: 'app' };

export const person = (surface: string): Actor => ({ kind: 'person', name: 'Trader', surface });
