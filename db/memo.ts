/** Remembers rows that never change. When full it starts again, which bounds memory. */
export class Memo<Key, Value> {
  readonly #values = new Map<Key, Value>();
  readonly #capacity: number;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  get(key: Key, find: (key: Key) => Value): Value {
    let value = this.#values.get(key);
    if (value === undefined) {
      value = find(key);
      if (this.#values.size >= this.#capacity) this.#values.clear();
      this.#values.set(key, value);
    }
    return value;
  }
}
