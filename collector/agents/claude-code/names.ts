export const AGENT = "claude-code";
export const PLUGIN = "skillwatch";

/** As Claude Code reports it, even where the user typed /rate. */
export const RATE_COMMAND = `${PLUGIN}:rate`;

/** The marketplace that `connect` makes for this machine alone. */
export const LOCAL_MARKETPLACE = "skillwatch-local";

/** Beside the script of a team's plugin: its defaults. */
export const TEAM_FILE = "team.json";
