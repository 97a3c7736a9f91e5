import { homedir } from "node:os";
import { join } from "node:path";
import { Option } from "commander";

export const dataOption = () =>
  new Option("--data <dir>", "the folder that holds the database")
    .env("SKILLWATCH_DATA")
    .default(join(homedir(), ".skillwatch"), "~/.skillwatch");
