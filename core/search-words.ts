const MOST_WORDS = 12;

export const foldCase = (text: string): string => text.normalize("NFKC").toLowerCase();

/** What to look for: each word, or each phrase in double quotes. */
export const searchWords = (query: string): string[] =>
  [
    ...new Set([...foldCase(query).matchAll(/"([^"]+)"|[^\s"]+/g)].map(([word, phrase]) => phrase ?? word)),
  ].slice(0, MOST_WORDS);
