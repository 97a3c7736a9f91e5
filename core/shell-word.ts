/** The text as one argument of a POSIX shell, in quotes only where it needs them. */
export const shellWord = (text: string): string =>
  /^[\w/][\w/.:@-]*$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
