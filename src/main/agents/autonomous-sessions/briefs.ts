import type { UsedRevision } from '#shared/catalogue/cycles';
import type { Item } from '#shared/catalogue/library-items';
import { AppError } from '#shared/errors';
import type { DataPackages } from '../../library/data-packages';
import { type Findings, knownOn, type Market } from '../../library/findings';
import type { Layers } from '../../library/layers';
import type { Playbooks } from '../../library/playbooks';
import type { Skills } from '../../library/skills';
import type { TradeIdeas } from '../../library/trade-ideas';
import type { AutonomousSession, Session } from '../../trading/sessions/tables';
import type { Context } from '../analyses/context';
import type { Brief, Reading } from './cycle/situation';

interface Needs {
  dataPackages: DataPackages;
  playbooks: Playbooks;
  ideas: TradeIdeas;
  skills: Skills;
  layers: Layers;
  findings: Findings;
  context: Pick<Context, 'pins'>;
}

type AnyItem = Item<{ name: string }>;

function readingOf({ id, revision, trashed, created_at, updated_at, updated_by, ...content }: AnyItem): Reading {
  return { id, content };
}

const used =
  (kind: UsedRevision['kind']) =>
  ({ id, name, revision }: Omit<UsedRevision, 'kind'>): UsedRevision => ({ kind, id, name, revision });

export type Briefs = ReturnType<typeof createBriefs>;

/** Everything that an autonomous session reads from the library. */
export function createBriefs({ dataPackages, playbooks, ideas, skills, layers, findings, context }: Needs) {
  /** The app itself marks an idea executed, closed or expired, and that changes no plan. */
  function authoredRevision(id: string): number {
    let idea = ideas.at(id);
    while (idea.revision > 1 && idea.updated_by.kind === 'system') idea = ideas.at(id, idea.revision - 1);
    return idea.revision;
  }

  return {
    /**
     * Throws when something that it names is gone. An idea that has ended is left out, and so is a finding that
     * `market` may not know. A backtest gives none, and leaves findings out at each cycle.
     */
    read(session: AutonomousSession, market?: Market) {
      if (session.dataPackageId === null) throw new AppError('conflict', 'The session has no data package.');
      const dataPackage = dataPackages.get(session.dataPackageId);
      const ownPlaybooks = session.playbookIds.map(playbooks.get);
      const ownSkills = session.autopilot.skill_ids.map(skills.get);
      const ownIdeas = session.ideaIds
        .flatMap((id) => ideas.find(id) ?? [])
        .filter(({ status }) => status === 'active' || status === 'executed');
      const given = findings.of(session.autopilot);
      const ownFindings = market ? knownOn(market, given) : given;
      const brief: Brief = {
        ...session.autopilot,
        instructions: session.instructions,
        playbooks: ownPlaybooks.map(readingOf),
        ideas: ownIdeas.map((idea) => ({
          ...readingOf(idea),
          plan: { symbol: idea.symbol, side: idea.side },
          spent: idea.status !== 'active',
        })),
        skills: ownSkills.map(readingOf),
        findings: ownFindings,
      };
      const revisions = [
        used('session')(session),
        used('data_package')(dataPackage),
        ...ownPlaybooks.map(used('playbook')),
        ...ownIdeas.map(used('trade_idea')),
        ...ownSkills.map(used('skill')),
        ...ownFindings.map((finding) => used(finding.kind)(finding)),
        ...session.autopilot.context_ids.map(layers.get),
      ];
      return { brief, dataPackage, revisions };
    },

    /** What a mandate pins, beside the session's own revision. */
    pins: ({ dataPackageId, playbookIds, ideaIds, autopilot }: Session): Record<string, number> =>
      Object.fromEntries([
        ...(dataPackageId ? [[dataPackageId, dataPackages.at(dataPackageId).revision]] : []),
        ...playbookIds.map((id) => [id, playbooks.at(id).revision]),
        ...(autopilot?.skill_ids ?? []).map((id) => [id, skills.at(id).revision]),
        ...ideaIds.map((id) => [id, authoredRevision(id)]),
        ...(autopilot ? findings.pins(autopilot) : []),
        ...Object.entries(context.pins(autopilot?.context_ids ?? [])),
      ]),
  };
}
