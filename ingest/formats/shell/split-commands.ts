/** One program with its arguments, as written. */
export interface SimpleCommand {
  words: string[];
  /** Files given as `< file`. */
  inputs: string[];
  /** Its standard output goes to a file or a variable, so the model does not see it. */
  diverted: boolean;
  /** The operator after it: `;`, `&&`, `||`, `|`, `&`, `(` or `)`. */
  next: string;
}

const QUOTED = String.raw`'[^']*'|"(?:[^"\\]|\\[\s\S])*"`;
const SUBSTITUTION = String.raw`\$\((?:[^()]|\([^()]*\))*\)|\$\{[^}]*\}|\x60[^\x60]*\x60`;
const TOKEN = new RegExp(
  [
    String.raw`(?<blank>[ \t\r]+|\\\r?\n|#[^\n]*)`,
    String.raw`(?<redirect>&>>?|\d?(?:<<<|<<-?|>>|>&|<&|>\|?|<))`,
    String.raw`(?<operator>&&|\|\||\|&?|[;&()\n])`,
    String.raw`(?<word>(?:${QUOTED}|${SUBSTITUTION}|\\[\s\S]|[^\s;&|()<>])+)`,
    String.raw`[\s\S]`,
  ].join("|"),
  "y",
);

const emptyCommand = (): SimpleCommand => ({ words: [], inputs: [], diverted: false, next: ";" });

/** Splits a POSIX command line. Words keep their quotes, and here-documents are left out. */
export function splitCommands(line: string): SimpleCommand[] {
  const commands: SimpleCommand[] = [];
  const hereDocuments: string[] = [];
  let command = emptyCommand();
  let redirect = "";

  for (let position = 0; position < line.length; ) {
    TOKEN.lastIndex = position;
    const { word, operator, redirect: arrow } = TOKEN.exec(line)?.groups ?? {};
    position = TOKEN.lastIndex;

    if (arrow) redirect = arrow;
    if (word) {
      if (!redirect) command.words.push(word);
      else if (/^<<-?$/.test(redirect)) hereDocuments.push(word.replace(/['"\\]/g, ""));
      else if (redirect === "<") command.inputs.push(word);
      else if (/^[1&]?>[>|]?$/.test(redirect)) command.diverted = true;
      redirect = "";
    }
    if (!operator) continue;
    if (operator === "\n") {
      for (const end of hereDocuments.splice(0)) position = afterLine(line, position, end);
    }
    const next = operator === "\n" ? ";" : operator.replace("|&", "|");
    const previous = commands.at(-1);
    if (command.words.length > 0 || next === "(" || next === ")") commands.push({ ...command, next });
    else if (previous?.next === ")") commands.push({ ...command, next });
    command = emptyCommand();
  }
  return command.words.length > 0 ? [...commands, command] : commands;
}

function afterLine(text: string, from: number, wanted: string): number {
  let start = from;
  while (start < text.length) {
    const end = text.indexOf("\n", start) + 1 || text.length;
    if (text.slice(start, end).trim() === wanted) return end;
    start = end;
  }
  return text.length;
}
