#!/usr/bin/env node
import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };
import { adminCommand } from "./admin";
import { backupCommand } from "./backup";
import { connectCommand } from "./connect";
import { demoCommand } from "./demo";
import { disconnectCommand } from "./disconnect";
import { doctorCommand } from "./doctor";
import { eraseCommand } from "./erase";
import { evalCommand } from "./eval";
import { exportCommand } from "./export";
import { withHowToRun } from "./how-to-run";
import { importCommand } from "./import";
import { lintCommand } from "./lint";
import { pluginCommand } from "./plugin";
import { pruneCommand } from "./prune";
import { rateCommand } from "./rate";
import { rebuildCommand } from "./rebuild";
import { restoreCommand } from "./restore";
import { scanCommand } from "./scan";
import { serveCommand } from "./serve";
import { versionsCommand } from "./versions";

const COMMANDS = [
  serveCommand,
  demoCommand,
  connectCommand,
  disconnectCommand,
  doctorCommand,
  rateCommand,
  pluginCommand,
  importCommand,
  scanCommand,
  lintCommand,
  versionsCommand,
  pruneCommand,
  evalCommand,
  adminCommand,
  backupCommand,
  restoreCommand,
  exportCommand,
  eraseCommand,
  rebuildCommand,
];

const program = new Command("skillwatch").description(manifest.description).version(manifest.version);
for (const command of COMMANDS) program.addCommand(command);

try {
  await program.parseAsync();
} catch (error) {
  const message = error instanceof Error ? error.message : String(error);
  console.error(`skillwatch: ${withHowToRun(message)}`);
  if (process.argv.includes("--json")) console.log(JSON.stringify({ error: { code: "failed", message } }));
  process.exit(1);
}
