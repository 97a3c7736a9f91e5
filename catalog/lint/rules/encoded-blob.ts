import { groupBy, sumOf } from "@/core/collections";
import { counted } from "@/core/wording";
import { atLongRuns } from "../long-runs";
import { skillRule } from "../rule";
import { firstOfEach, searchFiles } from "../search-files";

/** Base64 or hex, on one line or wrapped. A SHA-512 in hex, at 128 characters, is too short. */
const BLOB = atLongRuns(
  /[A-Za-z\d+/]/,
  60,
  /(?:[A-Za-z\d+/]{130,}|[A-Za-z\d+/]{60,}(?:\n[A-Za-z\d+/]{60,}){2,200})/,
);
const MEDIA = /data:(?:image|font|audio|application\/(?:x-)?font)[^,]{0,60},$/;

/** Gene sequences and rows of one character are long too, but hold few bits a character. */
function isDense(blob: string): boolean {
  const shares = [...groupBy(blob, (character) => character).values()].map(
    ({ length }) => length / blob.length,
  );
  const bits = -sumOf(shares, (share) => share * Math.log2(share));
  return /^[\da-f\n]+$/i.test(blob) ? bits > 3 && /[a-f]/i.test(blob) : bits > 4.7 && /\d/.test(blob);
}

export const encodedBlob = skillRule({
  id: "encoded-blob",
  severity: "warning",
  fix: "Keep the content as readable text, or as a file under assets/.",
  alsoCommands: true,
  *check(skill) {
    const hits = [...searchFiles(skill, BLOB)].filter(
      ({ match: [blob], before }) => !MEDIA.test(before) && isDense(blob.slice(0, 2_000)),
    );
    for (const { hit, more } of firstOfEach(hits, () => ""))
      yield {
        file: hit.file,
        line: hit.line,
        message: `${counted(hit.match[0].length, "character")} of encoded data, which a reviewer cannot read.${more}`,
      };
  },
});
