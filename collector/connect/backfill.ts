import type { Agent, Machine } from "../agents/agent";
import { defaultPlaces } from "../find-files";
import type { Config } from "../hook/profile";
import { createIdentifier } from "../identity";
import { importFiles } from "../import-files";
import { postEvents, ServerError } from "../post-events";

export const historyOf = ({ home, environment }: Machine, { format }: Agent): string[] =>
  format ? defaultPlaces(home, environment, [format]).found : [];

/** An import under the collector's own settings. */
export function backfill(paths: string[], config: Config) {
  return importFiles(paths, {
    prompts: config.prompts === true,
    identify: createIdentifier({}, config),
    post: (events) => postEvents(config, events),
  }).catch((error) => {
    throw error instanceof ServerError
      ? new Error(`Connected, but the history was not imported. ${error.message}`)
      : error;
  });
}
