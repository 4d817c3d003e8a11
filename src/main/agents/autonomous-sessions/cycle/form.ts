import type { z } from 'zod';
import { decisionSchema } from '#shared/autopilot';
import type { Brief, Situation } from './situation';

const { order, changes } = decisionSchema.shape;

/** A small model can repeat the items of a list until it is cut off. */
const WITHOUT_PLANS = {
  order: order.unwrap().omit({ targets: true, rules: true, alternatives: true }).nullable().describe('For open'),
  changes: changes.element
    .omit({ targets: true, rules: true })
    .extend({ action: changes.element.shape.action.exclude(['set_exits']) })
    .array()
    .describe('For manage'),
};

/**
 * The decision that is asked for, without the fields that cannot apply. A small model that is held to a schema fills
 * every field, so it would invent an idea to act on, and list changes to trades that it does not have.
 */
export function decisionForm({ playbooks, ideas }: Brief, { trades }: Situation, { plans = true } = {}): z.ZodType {
  const { action } = decisionSchema.shape;
  const isFlat = trades.length === 0;
  const asked = { action: isFlat ? action.exclude(['manage']) : action, ...(!plans && WITHOUT_PLANS) };
  return decisionSchema.extend(asked).omit({
    ...(playbooks.length === 0 && { playbook_id: true }),
    ...(ideas.length === 0 && { idea_id: true }),
    ...(!plans && { replaces: true }),
    ...(isFlat && { changes: true, replaces: true }),
  });
}
