import { contradictionIn } from '#engine/drafting/exits';
import type { Handlers, Input } from '#shared/catalogue';
import { AppError } from '#shared/errors';
import { describeExitRules, type ExitRules, exitRulesIn } from '#shared/exit-rules';
import { storedValue } from '../../../platform/db/stored-value';
import type { Uses } from '../../../platform/events/foundation';

const MOST_TEMPLATES = 50;

type Template = Input<'save_exit_template'>;

const isNamed = (name: string) => (template: Template) => template.name.toLowerCase() === name.toLowerCase();

export type Templates = ReturnType<typeof createTemplates>;

/** Named exit rules. Only the trader saves them, since a mandated session may trade by one. */
export function createTemplates({ db, changes }: Uses<'db' | 'changes'>) {
  const stored = storedValue<Template[]>(db, 'exit-templates', []);
  const list = () =>
    stored.get().map((template) => ({ ...template, summary: describeExitRules(template.rules).join(', ') }));

  function named(name: string): Template {
    const template = stored.get().find(isNamed(name));
    if (template) return template;
    const names = stored.get().map((other) => `“${other.name}”`);
    const known = names.length > 0 ? `There are ${names.join(', ')}.` : 'None has been saved.';
    throw new AppError('not_found', `There is no exit template “${name}”. ${known}`);
  }

  const handlers: Handlers<'list_exit_templates' | 'save_exit_template' | 'delete_exit_template'> = {
    list_exit_templates: () => ({ templates: list() }),

    save_exit_template(template, { actor }) {
      const others = stored.get().filter((other) => !isNamed(template.name)(other));
      const problem = exitRulesIn(template.rules)
        ? contradictionIn(template.rules)
        : 'A template needs at least one rule.';
      if (problem) throw new AppError('invalid_input', problem);
      if (others.length >= MOST_TEMPLATES)
        throw new AppError('conflict', `There can be ${MOST_TEMPLATES} exit templates. Delete one first.`);
      changes.commit(() => {
        stored.set([...others, template].sort((a, b) => a.name.localeCompare(b.name)));
        changes.record(actor, 'exit_template.saved', template.name, template.rules);
      });
      return { templates: list() };
    },

    delete_exit_template({ name }, { actor }) {
      const template = named(name);
      changes.commit(() => {
        stored.set(stored.get().filter((other) => !isNamed(name)(other)));
        changes.record(actor, 'exit_template.deleted', template.name, template.rules);
      });
      return { templates: list() };
    },
  };

  return {
    list,
    handlers,

    /** A wish with its template's rules written out. A kind of rule that it gives itself replaces the template's. */
    applied<Wish extends ExitRules & { exit_template?: string | undefined }>(wish: Wish): Wish {
      if (wish.exit_template === undefined) return wish;
      const { targets, trail_distance_r, trail_distance_atr, atr_timeframe, ...others } = named(
        wish.exit_template,
      ).rules;
      const trails = wish.trail_distance_r ?? wish.trail_distance_atr;
      return {
        ...wish,
        ...others,
        ...(!trails && { trail_distance_r, trail_distance_atr, atr_timeframe }),
        ...(!wish.partial_exit_at_r && { targets }),
        ...exitRulesIn(wish),
        exit_template: undefined,
      };
    },
  };
}
