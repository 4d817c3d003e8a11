import type { z } from 'zod';
import { decisionSchema } from '#shared/autopilot';
import type { Brief, Situation } from './situation';

/**
 * The decision that is asked for, without the fields that cannot apply. A small model that is held to a schema fills
 * every field, so it would invent an idea to act on, and list changes to trades that it does not have.
 */
export function decisionForm({ playbooks, ideas }: Brief, { trades }: Situation): z.ZodType {
  const { action } = decisionSchema.shape;
  const isFlat = trades.length === 0;
  return decisionSchema.extend({ action: isFlat ? action.exclude(['manage']) : action }).omit({
    ...(playbooks.length === 0 && { playbook_id: true }),
    ...(ideas.length === 0 && { idea_id: true }),
    ...(isFlat && { changes: true, replaces: true }),
  });
}
