/** A copy that holds the named fields and no others. */
export const only = <Source, Name extends keyof Source>(source: Source, ...names: Name[]) =>
  Object.fromEntries(names.map((name) => [name, source[name]])) as Pick<Source, Name>;
