import { Command, Option } from "commander";
import { getJson } from "@/collector/post-events";
import type { Changes, Digest, ReviewItem, ReviewQueue } from "@/core/api/weekly-review";
import { counted } from "@/core/wording";
import { type ServerOptions, withSavedServer } from "./server-options";

interface Options extends ServerOptions {
  from?: string;
  to?: string;
  all?: boolean;
  patch?: boolean;
  digest?: boolean;
  place?: string;
  skill?: string;
  restore?: string;
}

export const pruneCommand = withSavedServer(new Command("prune"))
  .description("List what to retire, fix or merge, and write the patch")
  .option("--from <date>", "the first day of the evidence, or of the digest")
  .option("--to <date>", "the last day")
  .option("--all", "list every open decision, not just the first ten")
  .option("--skill <name>", "only this skill")
  .option("--patch", "print the patch for the accepted decisions, for git apply")
  .option("--place <name>", "whose patch, if there are several. Default: this repository's")
  .addOption(
    new Option("--restore <name>", "print the patch that restores a retired skill").conflicts("skill"),
  )
  .addOption(
    new Option("--digest", "print the week's digest, in Markdown").conflicts(["patch", "restore", "skill"]),
  )
  .action(async (options: Options) => {
    const { from, to, restore, skill = restore } = options;
    if (options.digest) {
      const digest = await get<Digest>(options, "/digest", { from, to });
      return void process.stdout.write(options.json ? `${JSON.stringify(digest)}\n` : digest.markdown);
    }
    const { printable } = await import("@/catalog/safe-text");
    const changes = await get<Changes>(options, "/changes", { skill, restore: restore && "true" });
    if (options.patch || restore) {
      if (options.json) return console.log(JSON.stringify(changes));
      for (const line of describeRest(changes)) console.error(printable(line));
      const patch = await choosePatch(changes, options);
      console.error(printable(patch ? describePatch(patch) : "No patch is pending."));
      return void process.stdout.write(patch?.text ?? "");
    }

    const queue = await get<ReviewQueue>(options, "", { from, to, skill });
    if (skill && queue.total === 0) throw new Error(`No skill named "${printable(skill)}" has been seen.`);
    if (options.json) return console.log(JSON.stringify({ ...queue, changes }));
    const { BATCH_SIZE } = await import("@/core/api/weekly-review");
    const lines = [
      ...describeQueue(queue, options.all ? queue.items : queue.items.slice(0, BATCH_SIZE), options),
      ...changes.patches.flatMap((patch) => ["", `${describePatch(patch)} --patch prints it.`]),
      ...describeRest(changes),
    ];
    console.log(lines.map(printable).join("\n"));
  });

async function get<Answer>(server: Options, path: string, query: Record<string, string | undefined>) {
  const search = new URLSearchParams(Object.entries(query).map(([name, value = ""]) => [name, value]));
  return (await getJson(server, `/api/v1/review${path}?${search}`)) as Answer;
}

async function choosePatch({ patches }: Changes, { place, url }: Options) {
  const { git } = await import("@/collector/git");
  // From a subfolder, git apply skips the files outside it and still reports success.
  if (patches.length > 0 && git(process.cwd(), "rev-parse", "--show-prefix"))
    console.error("This folder is not its repository's root. Apply the patch there, or git may skip files.");
  if (patches.length === 0 || (patches.length === 1 && place === undefined)) return patches[0];

  const { originOf } = await import("@/collector/scan-folders");
  const { placeName } = await import("@/catalog/patches/place-name");
  const { absolute } = await import("@/catalog/reading/paths");
  const { library, root } = originOf(absolute("."), url);
  const patch = patches.find((it) => it.place === (place ?? placeName(library, root)));
  if (patch) return patch;
  const places = patches.map((it) => JSON.stringify(it.place)).join(", ");
  throw new Error(
    `No patch is for ${place === undefined ? "this folder" : "that place"}. Give --place one of ${places}.`,
  );
}

const describePatch = ({ place, skills }: Changes["patches"][number]) =>
  `A patch for the root of ${place}: ${skills.join(", ")}.`;

function describeQueue(
  { statuses, waiting, unoffered = 0 }: ReviewQueue,
  items: ReviewItem[],
  { url, skill }: Options,
): string[] {
  const lines = items.flatMap((item, index) => [
    `${String(index + 1).padStart(2)}. ${(item.proposal ?? item.row?.verdict ?? "").padEnd(7)} ${item.skill}`,
    ...[item.evidence.sentence, item.returned, item.settled_by].flatMap((line) =>
      line ? `    ${line}` : [],
    ),
  ]);
  const more = !skill && statuses.open > items.length ? " (--all lists them)" : "";
  const stuck =
    unoffered > 0 ? ` (no agent is being offered ${unoffered === waiting ? "any" : unoffered} of those)` : "";
  const counts = `${counted(statuses.open, "skill")} to decide${more}, ${statuses.assigned} assigned, ${waiting} waiting for more data${stuck}.`;
  return [...lines, ...(lines.length > 0 ? [""] : []), `${counts} Decide at ${url}/prune`];
}

const describeRest = ({ snippets, releases = [], notes, todos }: Changes): string[] => [
  ...snippets.flatMap(({ agent, instruction, text }) => [
    "",
    `For ${agent}: ${instruction}`,
    ...text.split("\n"),
  ]),
  ...releases.flatMap(({ instruction, text }) => ["", instruction, ...text.split("\n")]),
  ...notes.flatMap(({ skill, text }) => ["", `${skill}: ${text}`]),
  ...todos.flatMap(({ skill, proposal, owner, steps }) => [
    "",
    `To do${owner ? `, for ${owner}` : ""}: ${proposal} ${skill}`,
    ...steps.map((step) => `  - ${step}`),
  ]),
];
