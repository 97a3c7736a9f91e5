import { gunzipSync } from "node:zlib";
import { FAILURE_KINDS } from "./compare-capture";
import type { Run, Turn } from "./find-runs";

export type Channel = "session files" | "otlp";

/** What is compared of a task. A field that is undefined is not known for this capture. */
export interface TaskView {
  loads: { skill: string; trigger: string; inMainThread: boolean }[];
  unattributed: number;
  failures: string[];
  uses: string[];
  /** Loads with a latency. */
  timed?: number;
  rating: string | null;
  usage?: { calls: number | null; input: number | null };
}

type Script = Turn & { unattributed?: number };

/** What a channel cannot see. docs/otlp.md has the same list. */
interface BlindSpot {
  applies(run: Run, channels: Channel[]): boolean;
  seen(turn: Script, run: Run): Script;
}

const textOf = ({ requests }: Run) =>
  requests
    .map(({ headers, body }) => (headers["content-encoding"] ? gunzipSync(body) : body).toString())
    .join("");

const otlpAlone =
  (agent: string, sign = /(?:)/) =>
  (run: Run, channels: Channel[]) =>
    run.agent === agent && !channels.includes("session files") && sign.test(textOf(run));

/** A setting is read from what the agent sent, not from the run's name. */
const DETAILS_OFF = /<REDACTED>/;
const PROMPTS_OFF = /log_user_prompts_enabled"[^}]*false/;

function withoutNames(turn: Script): Script {
  const unattributed = turn.loads.filter(({ trigger }) => trigger !== "direct_read").length;
  return { ...turn, unattributed, loads: [], errors: [], files_read: [], resources: [] };
}

const isTyped = (turn: Turn) => turn.prompt.startsWith("/");
const failsInline = ({ kind }: Turn["errors"][number]) => kind === "inline_command_failed";

const BLIND_SPOTS: BlindSpot[] = [
  // Claude Code logs nothing for an unknown or manual-only skill, and no exit code.
  {
    applies: otlpAlone("claude-code"),
    seen: (turn) => ({
      ...turn,
      errors: turn.errors.flatMap((error) => {
        if (error.kind.startsWith("script_"))
          return { ...error, kind: "script_failed", exit_code: undefined };
        return failsInline(error) ? error : [];
      }),
    }),
  },
  // With names hidden, a typed command that never reached the model looks like a rating.
  {
    applies: otlpAlone("claude-code", DETAILS_OFF),
    seen: (turn) =>
      isTyped(turn) && turn.errors.some(failsInline) ? { ...turn, builtin: true } : withoutNames(turn),
  },
  // A typed load is logged before its inline commands fail.
  {
    applies: otlpAlone("claude-code"),
    seen(turn) {
      const failed = isTyped(turn) ? turn.errors.filter(failsInline) : [];
      const loads = [...turn.loads, ...failed.map(({ skill }) => ({ skill, trigger: "user" }))];
      return { ...turn, loads, errors: turn.errors.filter((error) => !failed.includes(error)) };
    },
  },
  { applies: otlpAlone("gemini", PROMPTS_OFF), seen: withoutNames },
  // Headless, Gemini CLI leaves a typed /name to the model, and logs it as the model's call.
  {
    applies: otlpAlone("gemini", /"interactive"[^}]*false/),
    seen: (turn) => ({ ...turn, loads: turn.loads.map((load) => ({ ...load, trigger: "model" })) }),
  },
  // Gemini CLI answers a disabled skill as it does an unknown one, in every channel.
  {
    applies: ({ agent }) => agent === "gemini",
    seen: (turn) => ({
      ...turn,
      errors: turn.errors.map((error) =>
        error.kind === "disabled_skill" ? { ...error, kind: "unknown_skill" } : error,
      ),
    }),
  },
  // `opencode run` can exit before it has sent its last spans: the turn's own, and its last request's.
  {
    applies: (run, channels) =>
      otlpAlone("opencode")(run, channels) &&
      textOf(run).split('"SessionPrompt.prompt"').length <= run.turns.length,
    seen: (turn, run) =>
      turn.prompt === run.turns.at(-1)?.prompt
        ? { ...turn, model_requests: turn.model_requests?.slice(0, -1) }
        : turn,
  },
  // Claude Code's survey is in OTLP alone.
  {
    applies: (_, channels) => !channels.includes("otlp"),
    seen: (turn) => ({ ...turn, survey_response: undefined }),
  },
];

/** The tasks that the script ran, as far as these channels together can see them. */
export function wantedTasks(run: Run, channels: Channel[]): TaskView[] {
  const spots = BLIND_SPOTS.filter((spot) => spot.applies(run, channels));
  return run.turns
    .map((turn) => spots.reduce<Script>((script, spot) => spot.seen(script, run), turn))
    .filter((turn) => !turn.builtin && !turn.blocked_by_hook)
    .map((turn) => {
      const requests = turn.model_requests?.filter((request) => !request.side_request);
      return {
        loads: turn.loads.map(({ skill, trigger, agent = "main", forked }) => ({
          skill,
          trigger: trigger === "direct_read" ? "read" : trigger,
          inMainThread: agent === "main" && !forked,
        })),
        unattributed: turn.unattributed ?? 0,
        failures: turn.errors.map(describeError),
        uses: turn.resources?.map(({ file }) => file) ?? turn.files_read ?? [],
        timed: channels.includes("otlp")
          ? turn.loads.filter((load) => isTimed(load, turn, run)).length
          : undefined,
        rating: turn.survey_response ?? null,
        usage: requests && {
          calls: requests.length,
          input: requests.reduce((sum, request) => sum + request.input_tokens, 0),
        },
      };
    });
}

function describeError({ skill, kind, exit_code }: Turn["errors"][number]): string {
  if (!kind.startsWith("script_")) return `${skill} ${FAILURE_KINDS[kind]}`;
  return `${skill} script ${exit_code ?? /\d+$/.exec(kind)?.[0] ?? null}`;
}

/** Only a tool call is timed, and not that of a fork which the caller waits for. */
function isTimed({ trigger, forked }: Turn["loads"][number], turn: Turn, { agent }: Run): boolean {
  if (agent === "gemini") return true;
  return trigger === "model" && (!forked || turn.ends_in_background === true);
}
