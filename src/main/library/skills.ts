import type { HandlersFor } from '#shared/catalogue';
import { skillContent, type skillOperations } from '#shared/catalogue/skills';
import { pageOfList } from '../platform/db/paging';
import type { Library } from './library';
import { skillFile } from './skill-file';
import { deletedView, pick } from './views';

export type Skills = ReturnType<typeof createSkills>;

export const createSkills = (library: Library) =>
  library.collection('skill', skillContent, {
    prefix: 'skl',
    listedBy: 'list_skills',
    summary: ({ category }) => category,
    plainFile: skillFile,
  });

const rowOf = pick(['id', 'name', 'category', 'description', 'revision']);

export const skillHandlers = (skills: Skills): HandlersFor<typeof skillOperations> => ({
  list_skills({ category, ...request }) {
    const matching = skills.list().filter((skill) => !category || skill.category === category);
    return pageOfList('skills', matching.map(rowOf), request);
  },
  load_skill: ({ skill_id }) => ({ skill: skills.get(skill_id) }),
  create_skill: (content, { actor }) => ({ skill: skills.create(actor, content) }),
  update_skill: ({ skill_id, base_revision, ...patch }, { actor }) => ({
    skill: skills.update(actor, skill_id, patch, base_revision),
  }),
  delete_skill: ({ skill_id }, { actor }) => ({ skill: deletedView(skills.trash(actor, skill_id)) }),
});
