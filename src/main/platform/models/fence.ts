/** Marks others’ text. No text can end its fence or open another, since none keeps an opening bracket. */
export const fence = (label: string, text: string): string =>
  `<data of="${label}">\n${text.replaceAll('<', '&lt;')}\n</data>`;
