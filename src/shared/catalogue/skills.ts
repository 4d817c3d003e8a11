import { z } from 'zod';
import { id, listed, name, paging } from './fields';
import { editsOf, itemFields, prose } from './library-items';
import { family } from './operation';

const operation = family('Skills');

export const skillContent = z.strictObject({
  name,
  category: prose(40).toLowerCase().min(1).default('general').describe('Such as analysis, risk or sentiment'),
  description: prose(1024).default('').describe('When to use it'),
  body: prose(16_000).min(1).describe('The guidance, in Markdown'),
});

const skillSchema = skillContent.extend(itemFields);
export type SkillContent = z.infer<typeof skillContent>;

const row = skillSchema.pick({ id: true, name: true, category: true, description: true, revision: true });
const skillId = id.describe('From list_skills');
const edits = editsOf(operation, 'skill', { id: skillId, fields: skillContent.shape, saved: skillSchema });

export const skillOperations = {
  list_skills: operation({
    description: 'Lists the skills: reusable guidance on how to analyse or write. load_skill has the text.',
    access: 'read',
    input: { category: prose(40).toLowerCase().optional(), ...paging },
    output: { skills: z.array(row), ...listed },
  }),
  load_skill: operation({
    description: 'Gets a skill’s guidance. updated_by says whether the trader or an agent wrote this revision.',
    access: 'read',
    input: { skill_id: skillId },
    output: { skill: skillSchema },
  }),
  create_skill: edits.create('Saves a new skill. A retry adds another.'),
  update_skill: edits.update('Changes the given fields as a new revision, which the trader can undo. Safe to retry.'),
  delete_skill: edits.trash('Moves a skill to the trash, from which the trader can restore it. Safe to retry.'),
};
