/** Gives each variable of one printout its own label, in order of appearance. */
export class Names {
  readonly #labels = new Map<object, string>();
  readonly #counts = new Map<string, number>();

  find(owner: object): string | undefined {
    return this.#labels.get(owner);
  }

  /** `%x`, then `%x.2`; without a name, `#1`, then `#2`. */
  add(owner: object, name = ''): string {
    const count = (this.#counts.get(name) ?? 0) + 1;
    this.#counts.set(name, count);
    const label = name === '' ? `#${count}` : count === 1 ? `%${name}` : `%${name}.${count}`;
    this.#labels.set(owner, label);
    return label;
  }
}
