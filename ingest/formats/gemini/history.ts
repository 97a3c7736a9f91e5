import type { Fields } from "../thread/fields";
import { rewind } from "../thread/tasks";
import { bodiesIn, endCompression } from "./compression";
import { readMessage } from "./messages";
import type { ChatReading } from "./state";

/** `$patch` names the messages that left the history. */
export function readRemoval(reading: ChatReading, removed: unknown): void {
  if (!Array.isArray(removed)) return;
  const { state } = reading;
  state.carriers = state.carriers.filter(({ message }) => !removed.includes(message));
  endCompression(
    reading,
    state.carriers.map(({ skill }) => skill),
  );
}

/** Some versions write the whole history instead. */
export function readSnapshot(reading: ChatReading, messages: Fields[]): void {
  if (reading.state.recent.length === 0) for (const message of messages) readMessage(reading, message);
  endCompression(reading, messages.flatMap(bodiesIn));
}

export function readRewind(reading: ChatReading, id: unknown): void {
  const { recent, clock } = reading.state;
  const since = recent.find((message) => message.id === id) ?? recent[0];
  if (since) rewind(reading, since.time, clock);
}
