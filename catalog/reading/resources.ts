import { realpathSync, statSync } from "node:fs";
import { SCAN_LIMITS } from "@/core/limits";
import { counted } from "@/core/wording";
import type { Resource } from "../library";
import { causeOf, type ReportFault } from "./faults";
import { isMarkdown } from "./markdown";
import { absolute, isWithin, relative } from "./paths";
import { readText } from "./read-text";
import type { Folder } from "./walk";

const SCRIPT = /\.(?:py|sh|bash|zsh|fish|[cm]?[jt]s|rb|pl|php|ps1|bat|cmd|r|lua|go|swift)$/i;
const BINARY = /\.(?:png|jpe?g|gif|webp|ico|pdf|zip|gz|tgz|woff2?|[ot]tf|mp[34]|wav|docx|xlsx|pptx|pyc)$/i;
const CLUTTER = /^(?:\.DS_Store|Thumbs\.db|desktop\.ini|\.gitkeep|\._.*)$/;

/** The files of a skill's folder, less those of skills inside it. */
export function readResources(top: Folder, report: ReportFault): Resource[] {
  const files = filesUnder(top).filter(({ folder, name }) => folder !== top || name !== top.skillFile);
  let room: number = SCAN_LIMITS.resourceBytes;
  let skipped = Math.max(0, files.length - SCAN_LIMITS.resources);

  const resources = files.slice(0, SCAN_LIMITS.resources).map(({ folder, name }): Resource => {
    const file = `${folder.path}/${name}`;
    const path = relative(top.path, file);
    const unread = (bytes = 0): Resource => ({ path, kind: kindOf(path), bytes, tokens: null });
    try {
      if (folder.linked.has(name) && leavesLibrary(file, top)) {
        report(file, { rule: "not-checked", message: "It links to a file outside the scanned folder." });
        return unread();
      }
      if (BINARY.test(name)) return unread(statSync(file).size);
      if (room <= 0) {
        skipped++;
        return unread(statSync(file).size);
      }
      const { text, bytes, encoding, cut } = readText(file);
      if (encoding === "binary") return unread(bytes);
      room -= text.length;
      const kind = kindOf(path, text);
      if (cut && kind !== "asset")
        report(file, { rule: "not-checked", message: "Only its first 1 MB was read." });
      return { path, kind, bytes, tokens: null, text };
    } catch (error) {
      report(file, { rule: "not-checked", message: `It cannot be read: ${causeOf(error)}.` });
      return unread();
    }
  });
  if (skipped > 0) {
    const message = `The skill's folder is too large: ${counted(skipped, "file")} of it went unread.`;
    report(`${top.path}/${top.skillFile}`, { rule: "not-checked", message });
  }
  return resources;
}

function filesUnder(folder: Folder): { folder: Folder; name: string }[] {
  return [
    ...folder.files.filter((name) => !CLUTTER.test(name)).map((name) => ({ folder, name })),
    ...folder.children.filter((child) => !child.skillFile).flatMap(filesUnder),
  ];
}

/** Findings quote files, so a link must not bring a private one into a report. */
function leavesLibrary(link: string, skill: Folder): boolean {
  const target = absolute(realpathSync(link));
  return !isWithin(skill.real, target) && !isWithin(absolute(realpathSync(skill.dir)), target);
}

function kindOf(path: string, text = ""): Resource["kind"] {
  if (SCRIPT.test(path) || text.startsWith("#!")) return "script";
  if (/^(?:assets|templates)\//.test(path)) return "asset";
  return isMarkdown(path) || /^references?\/.*\.(?:txt|rst)$/.test(path) ? "reference" : "asset";
}
