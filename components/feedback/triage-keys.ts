import { LABEL_NAMES, TRIAGE_LABELS, type TriageLabel } from "@/core/triage-labels";
import { SAVE_KEY } from "../keys/form-keys";
import { type ShortcutGroup, shortcut } from "../keys/shortcut";
import { LABEL_MEANINGS } from "./status-labels";

export const labelKey = (label: TriageLabel) =>
  shortcut(String(TRIAGE_LABELS.indexOf(label) + 1), LABEL_NAMES[label], LABEL_MEANINGS[label]);

export const LABEL_KEYS = TRIAGE_LABELS.map(labelKey);

export const QUEUE_KEYS = {
  next: shortcut("j", "Next item"),
  previous: shortcut("k", "Previous item"),
  editAs: shortcut(
    LABEL_KEYS.map(({ keys }) => `shift+${keys[0]}`),
    "Label, but edit the case first",
  ),
  edit: shortcut("e", "Edit the case"),
  undo: shortcut("u", "Undo"),
  select: shortcut("x", "Select"),
  selectSimilar: shortcut("g", "Select the similar"),
  selectAll: shortcut("shift+x", "Select all that are shown"),
  assign: shortcut("a", "Assign"),
  reopen: shortcut("r", "Reopen"),
};

export const FORM_KEYS = {
  needed: shortcut(["a", "b", "c", "d"], "Choose the skill that was needed"),
  blamed: shortcut(["x", "y", "z", "w"], "Choose the skill to blame"),
  none: shortcut("n", "For a good result: it needs no skill"),
  earlierPrompt: shortcut("up", "Take the earlier prompt"),
  save: SAVE_KEY,
};

export const TRIAGE_KEYS: ShortcutGroup[] = [
  { title: "Label the item", shortcuts: LABEL_KEYS },
  { title: "In the case’s form", shortcuts: Object.values(FORM_KEYS) },
  { title: "In the queue", shortcuts: Object.values(QUEUE_KEYS) },
];
