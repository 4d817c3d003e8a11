import { zoneNamed } from '#engine/zones';
import { type AutopilotSettings, autopilotSchema } from '#shared/autopilot';
import { MAX_PLAYBOOKS } from '#shared/catalogue/sessions';
import { AppError } from '#shared/errors';
import type { DataPackages } from '../../library/data-packages';
import type { Findings, Reports } from '../../library/findings';
import type { Layers } from '../../library/layers';
import type { Learnings } from '../../library/learnings';
import type { Playbooks } from '../../library/playbooks';
import type { Skills } from '../../library/skills';
import type { TradeIdeas } from '../../library/trade-ideas';
import type { Providers } from '../../platform/models/providers';
import type { SessionSettings, Sessions } from './sessions';
import { isAutonomous, type Session } from './tables';

interface Needs {
  sessions: Sessions;
  providers: Providers;
  dataPackages: DataPackages;
  playbooks: Playbooks;
  ideas: TradeIdeas;
  skills: Skills;
  layers: Layers;
  reports: Reports;
  learnings: Learnings;
  findings: Findings;
  hasOpenBusiness(filter: { sessionId: string }): boolean;
}

const invalid = (message: string) => new AppError('invalid_input', message);

/** Applies the fields of a call that tune an autonomous session. */
export function tuned(settings: AutopilotSettings | null, given: Partial<AutopilotSettings>): AutopilotSettings | null {
  const patch = Object.entries(given).filter(([field, value]) => field in autopilotSchema.shape && value !== undefined);
  if (!settings && patch[0]) throw invalid(`Only an autonomous session has ${patch[0][0]}.`);
  return settings && { ...settings, ...Object.fromEntries(patch) };
}

const present = (...ids: (string | null | undefined)[]) => ids.filter((id) => typeof id === 'string');

/** What an edit changes of the things that a session's trades and requests were made under. */
function groundMoved(before: SessionSettings, next: SessionSettings): string | null {
  if (next.accountId !== before.accountId) return 'its account cannot change';
  if (next.mode !== before.mode) return `it stays ${before.mode}`;
  if (next.symbol !== before.symbol) return `its symbol stays ${before.symbol}`;
  const dropped = before.otherSymbols.find((symbol) => !next.otherSymbols.includes(symbol));
  return dropped ? `${dropped} stays among its symbols` : null;
}

export type SessionChecks = ReturnType<typeof createSessionChecks>;

/** Keeps what a session names in existence, and its settings in agreement. */
export function createSessionChecks(needs: Needs) {
  const { sessions, providers, dataPackages, playbooks, ideas, skills, layers, hasOpenBusiness } = needs;
  const { reports, learnings, findings } = needs;
  const references: [{ get(id: string): unknown }, (settings: SessionSettings) => string[]][] = [
    [dataPackages, ({ dataPackageId }) => present(dataPackageId)],
    [playbooks, ({ playbookIds = [] }) => playbookIds],
    [ideas, ({ ideaIds = [] }) => ideaIds],
    [skills, ({ autopilot }) => autopilot?.skill_ids ?? []],
    [layers, ({ autopilot }) => autopilot?.context_ids ?? []],
    [reports, ({ autopilot }) => autopilot?.research_run_ids ?? []],
    [learnings, ({ autopilot }) => autopilot?.learning_ids ?? []],
    [providers, ({ autopilot }) => present(autopilot?.provider_id, autopilot?.fallback_provider_id)],
  ];

  /** The names of the active autonomous sessions that name an item or a provider, or ask it by default. */
  const usersOf = (id: string): string[] =>
    sessions
      .active()
      .filter(isAutonomous)
      .filter(
        (session) =>
          references.some(([, idsOf]) => idsOf(session).includes(id)) ||
          providers.resolve('sessions', session.autopilot).some((provider) => provider.id === id),
      )
      .map(({ name }) => name);

  for (const collection of [dataPackages, playbooks, skills, learnings, ...layers.all]) {
    collection.guardTrash(({ id, name }) => {
      const [user] = usersOf(id);
      if (user) throw new AppError('conflict', `The session "${user}" reads "${name}". Stop or change it first.`);
    });
  }

  sessions.guardStart(({ autopilot, dataPackageId, playbookIds }) => {
    if (!autopilot) return;
    providers.chain('sessions', autopilot);
    if (dataPackageId === null) {
      throw new AppError('conflict', 'The session has no data package. Set data_package_id with update_session.');
    }
    dataPackages.get(dataPackageId);
    for (const id of playbookIds) playbooks.get(id);
    for (const id of autopilot.skill_ids) skills.get(id);
    for (const id of autopilot.context_ids) layers.get(id);
    findings.of(autopilot);
  });

  function checkAutopilot({ autopilot, otherSymbols }: SessionSettings): void {
    if (!autopilot) return;
    if (otherSymbols.length > 0) throw invalid('An autonomous session trades one symbol. Make a session for each.');
    if (autopilot.min_wake_minutes > autopilot.max_wake_minutes) {
      throw new AppError(
        'invalid_input',
        `min_wake_minutes cannot be more than max_wake_minutes, which is ${autopilot.max_wake_minutes}.`,
        { field: 'max_wake_minutes', plain: 'The longest wait cannot be less than the shortest.' },
      );
    }
    if (autopilot.hours) zoneNamed(autopilot.hours.timezone);
  }

  return {
    usersOf,

    /** What it named before is not looked up again, so a session can still be edited once that is gone. */
    settings(next: SessionSettings, before?: Session): SessionSettings {
      const moved = before && groundMoved(before, next);
      if (moved && hasOpenBusiness({ sessionId: before.id })) {
        throw new AppError(
          'conflict',
          `The session has trades or requests open, so ${moved}. End them first, or make a copy of the session and change that.`,
        );
      }
      for (const [store, idsOf] of references) {
        const ids = idsOf(next);
        if (new Set(ids).size < ids.length)
          throw invalid('The same playbook, idea, skill, layer, report, learning or provider is named twice.');
        for (const id of ids) if (!(before && idsOf(before).includes(id))) store.get(id);
      }
      if ((next.playbookIds?.length ?? 0) > MAX_PLAYBOOKS) {
        throw invalid(`A session has at most ${MAX_PLAYBOOKS} playbooks. Call unlink_playbook first.`);
      }
      checkAutopilot(next);
      return next;
    },
  };
}
