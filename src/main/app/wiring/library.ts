import { createDataPackages, dataPackageHandlers } from '../../library/data-packages';
import { createFindings } from '../../library/findings';
import { libraryHandlers } from '../../library/handlers';
import { createLayers } from '../../library/layers';
import { createLearnings } from '../../library/learnings';
import { createLibrary } from '../../library/library';
import { createPlaybooks, playbookHandlers } from '../../library/playbooks';
import { createReports } from '../../library/research-reports/reports';
import { createSkills, skillHandlers } from '../../library/skills';
import { tradeIdeaHandlers } from '../../library/trade-idea-handlers';
import { createTradeIdeas } from '../../library/trade-ideas';
import type { WithMarket } from './market';

export type WithLibrary = ReturnType<typeof composeLibrary>;

export function composeLibrary(parts: WithMarket) {
  const library = createLibrary(parts);
  const dataPackages = createDataPackages(library);
  const playbooks = createPlaybooks({ ...parts, library });
  const skills = createSkills(library);
  const ideas = createTradeIdeas({ ...parts, library });
  parts.onClose(ideas.close);
  const learnings = createLearnings({ ...parts, library });
  const reports = createReports(parts);
  const learned = { learnings, reports, findings: createFindings({ learnings, reports }) };
  const handlers = {
    ...parts.handlers,
    ...libraryHandlers({ ...parts, library }),
    ...dataPackageHandlers(dataPackages),
    ...playbookHandlers(playbooks),
    ...tradeIdeaHandlers(ideas, parts.clock),
    ...skillHandlers(skills),
  };
  return {
    ...parts,
    ...learned,
    library,
    dataPackages,
    playbooks,
    ideas,
    skills,
    layers: createLayers(library, skills),
    handlers,
  };
}
