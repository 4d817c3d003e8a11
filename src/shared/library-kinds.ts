/** What a session is given to read, apart from its layers. */
export const READING_KINDS = ['data_package', 'playbook', 'trade_idea', 'skill', 'learning'] as const;
/** The analyses that a session keeps up to date. */
export const LAYER_KINDS = ['preparation_package', 'instrument_profile', 'sentiment_package'] as const;
/** Every kind of item that the library holds. The names are stored, so none may change. */
export const LIBRARY_KINDS = [...READING_KINDS, ...LAYER_KINDS, 'strategy', 'draft'] as const;

export type LayerKind = (typeof LAYER_KINDS)[number];
export type ItemKind = (typeof LIBRARY_KINDS)[number];
