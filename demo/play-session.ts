import { draftTask } from "./draft-task";
import type { SessionDraft, SimulatedEvent, Situation, TaskDraft } from "./drafts";
import type { Random } from "./random";
import { type Emit, Thread } from "./thread";
import { drawVerdict } from "./verdict";
import { slotFiller } from "./wording";

const MOST_TASKS = 14;

interface Stage {
  situations: readonly Situation[];
  start: number;
  now: number;
  random: Random;
}

/** The events of one session, up to its last task that has ended by `now`. */
export function playSession(
  session: SessionDraft,
  { situations, start, now, random }: Stage,
): SimulatedEvent[] {
  const { member, project, daysAgo } = session;
  const { agent } = member;
  const session_id = `sim-${random.hex(12)}`;
  const attributes = {
    agent: agent.name,
    agent_version: agent.version(daysAgo),
    model: agent.model(daysAgo, random),
    project,
    user: member.handle,
    automated: member.automated,
  };
  const main = new Thread(agent, session.skills.values());
  const events: SimulatedEvent[] = [];
  let time = start;

  for (let number = 1; number <= MOST_TASKS; number++) {
    const dice = random.fork(number);
    const task_id = `${session_id}-${number}`;
    const eventsBefore = events.length;
    const emit: Emit = (event, afterMs) => {
      time += afterMs;
      events.push({ ...event, time, session_id, task_id, source: agent.source });
    };

    const compaction = main.compact();
    const task = draftTask(session, main.inContext, dice);
    for (const situation of situations) situation.editTask?.(task, dice.fork(situation.name));
    const { outcome, feedback } = drawVerdict(task, dice);
    const fill = slotFiller(dice);
    const [prompt, reply] = feedback || member.sharesPrompts ? task.exchange.map(fill) : [];

    const startedAt = time;
    emit({ type: "task.started", prompt, ...attributes }, 0);
    if (number === 1 && !session.sendsNoListing) main.list(emit);
    if (compaction) emit(compaction, dice.around(25_000));
    const { usage, closingMs } = main.work(task.steps, dice, emit);
    playSubagents(task, dice, emit);
    const ending = { outcome, duration_ms: time + closingMs - startedAt, ...usage };
    emit({ type: "task.ended", ...ending, reply: outcome === "success" ? reply : undefined }, closingMs);
    if (feedback)
      emit({ ...feedback, comment: feedback.comment && fill(feedback.comment) }, dice.around(40_000));

    if (time > now) return events.slice(0, eventsBefore);
    if (!dice.chance(member.persistence)) break;
    time += dice.around(150_000, 0.9);
  }
  return events;
}

function playSubagents({ session, subagents }: TaskDraft, random: Random, emit: Emit): void {
  for (const steps of subagents) {
    const thread_id = `agent-${random.hex(7)}`;
    const emitInThread: Emit = (event, afterMs) => emit({ ...event, thread_id }, afterMs);
    const thread = new Thread(session.member.agent, session.skills.values());
    if (!session.sendsNoListing) thread.list(emitInThread);
    const { usage, closingMs } = thread.work(steps, random, emitInThread);
    emitInThread({ type: "task.ended", ...usage }, closingMs);
  }
}
