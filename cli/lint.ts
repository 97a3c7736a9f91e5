import { Command, Option } from "commander";

interface Options {
  format: "text" | "json" | "github";
  json?: boolean;
  config?: string;
  quiet?: boolean;
  rules?: boolean;
}

export const lintCommand = new Command("lint")
  .description("Check skills for faults of format, description, size and safety; needs no server")
  .argument("[dir...]", "folders of skills, plugins or marketplaces", ["."])
  .addOption(
    new Option("--format <format>", "how to print").choices(["text", "json", "github"]).default("text"),
  )
  .option("--json", "the same as --format json")
  .option("--config <file>", "default: the nearest skillwatch-lint.yaml")
  .option("--quiet", "print errors only")
  .option("--rules", "list the rules")
  .action(async (dirs: string[], options: Options) => {
    const format = options.json ? "json" : options.format;
    if (options.rules) return listRules(format === "json");

    const { loadConfig } = await import("@/catalog/lint/load-config");
    const config = loadConfig(dirs, options.config);
    const { readLibrary } = await import("@/catalog/read-library");
    const { lintLibrary } = await import("@/catalog/lint/lint-library");
    const { FORMATS } = await import("@/catalog/lint/report");

    const library = readLibrary(dirs, { resourceTokens: false });
    const result = lintLibrary(library, config);
    const failed = result.findings.some(({ severity }) => severity === "error");
    // Otherwise a mistyped path in CI would pass for ever.
    if (library.skills.length === 0 && !failed)
      throw new Error(`Found no skill in ${dirs.join(", ")}. A skill is a folder with a SKILL.md.`);

    // GitHub finds an annotation's file from the repository's root, wherever the step runs.
    const from = (format === "github" && process.env.GITHUB_WORKSPACE) || process.cwd();
    console.log(FORMATS[format](result, { from, errorsOnly: options.quiet }));
    if (failed) process.exitCode = 1;
  });

async function listRules(json: boolean): Promise<void> {
  const { ALL_RULES } = await import("@/catalog/lint/rule-list");
  const lines = ALL_RULES.map(({ id, severity }) => `${id.padEnd(30)}${severity}`);
  console.log(json ? JSON.stringify({ rules: ALL_RULES }) : lines.join("\n"));
}
