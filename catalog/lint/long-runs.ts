/**
 * Finds a pattern where a run of at least `length` of some ASCII characters starts.
 * It looks at a window's last character first and so skips most of a text, which a regular expression would not.
 */
export function atLongRuns(characters: RegExp, length: number, pattern: RegExp) {
  const isMember = Array.from({ length: 128 }, (_, code) => characters.test(String.fromCharCode(code)));
  return function* (text: string): Iterable<RegExpExecArray> {
    const sticky = new RegExp(pattern, "y");
    const holdsAt = (index: number) => text.charCodeAt(index) < 128 && isMember[text.charCodeAt(index)];
    for (let start = 0; start + length <= text.length; ) {
      let at = start + length - 1;
      while (at >= start && holdsAt(at)) at--;
      if (at >= start) {
        start = at + 1;
        continue;
      }
      sticky.lastIndex = start;
      const match = sticky.exec(text);
      if (match) yield match;
      start += Math.max(length, match?.[0].length ?? 0);
      while (holdsAt(start)) start++;
    }
  };
}
