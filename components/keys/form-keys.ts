import type { KeyboardEvent, RefObject } from "react";
import { flushSync } from "react-dom";
import { useHotkeys } from "react-hotkeys-hook";
import { shortcut } from "./shortcut";

export const SAVE_KEY = shortcut("mod+enter", "Save, even while typing");

/** For a text area that looks like one line. Shift + Enter adds another. */
export function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>) {
  // While composing Chinese or Japanese, Enter only accepts the characters.
  if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

export function useSaveKey(form: RefObject<HTMLFormElement | null>) {
  useHotkeys(
    SAVE_KEY.keys,
    () => {
      // Leaving a field enters a name that was only typed.
      flushSync(() => form.current?.querySelector<HTMLElement>("[type=submit]")?.focus());
      form.current?.requestSubmit();
    },
    { enableOnFormTags: true, preventDefault: true, ignoreEventWhen: (event) => event.defaultPrevented },
  );
}
