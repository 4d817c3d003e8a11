import { preparationContent } from '#shared/catalogue/preparation';
import { profileContent } from '#shared/catalogue/profiles';
import { sentimentContent } from '#shared/catalogue/sentiment';
import { notFound } from '#shared/errors';
import type { LayerKind } from '#shared/library-kinds';
import { checkTimeframes } from './data-packages';
import type { Library } from './library';
import type { Skills } from './skills';

export type Layers = ReturnType<typeof createLayers>;

type WithSkills = { skill_ids: string[] };

/** The definitions of the three context layers. What is written for them is in `context`. */
export function createLayers(library: Library, skills: Skills) {
  /** Only newly chosen skills are checked, so that one in the trash blocks no other edit. */
  function checkSkills({ skill_ids }: WithSkills, previous: WithSkills | undefined): void {
    for (const id of skill_ids) if (!previous?.skill_ids.includes(id)) skills.get(id);
  }

  const preparations = library.collection('preparation_package', preparationContent, {
    prefix: 'prep',
    listedBy: 'list_preparation_packages',
    summary: ({ symbol, timeframes }) => `${symbol} · ${timeframes.map(({ timeframe }) => timeframe).join(', ')}`,
    check(content, previous) {
      checkTimeframes(content);
      checkSkills(content, previous);
    },
  });
  const profiles = library.collection('instrument_profile', profileContent, {
    prefix: 'prof',
    listedBy: 'list_instrument_profiles',
    summary: ({ symbol, days }) => `${symbol} · ${days} days`,
    check: checkSkills,
  });
  const sentiments = library.collection('sentiment_package', sentimentContent, {
    prefix: 'sent',
    listedBy: 'list_sentiment_packages',
    summary: ({ symbol, valid_hours }) => `${symbol} · lasts ${valid_hours} h`,
    check: checkSkills,
  });
  const all = [preparations, profiles, sentiments];

  function collectionOf(id: string) {
    const found = all.find((collection) => collection.revisionOf(id) !== undefined);
    if (found) return found;
    throw notFound(
      'context layer',
      id,
      'list_preparation_packages, list_instrument_profiles or list_sentiment_packages',
    );
  }

  return {
    preparations,
    profiles,
    sentiments,
    all,
    collectionOf,
    /** An item of any of the three kinds. Throws for one in the trash, too. */
    get(id: string) {
      const collection = collectionOf(id);
      const { name, revision } = collection.get(id);
      return { kind: collection.kind as LayerKind, id, name, revision };
    },
  };
}
