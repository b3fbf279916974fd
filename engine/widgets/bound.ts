/**
 * A piece of a widget's state that a template can also state. The template's value is taken whenever it changes;
 * in between, the widget keeps what the user did.
 */
export class Bound<Value> {
  private stated: Value | undefined;

  constructor(private readonly store: (value: Value) => void) {}

  follow(stated: Value | undefined): void {
    if (stated !== undefined && stated !== this.stated) this.store(stated);
    this.stated = stated;
  }
}
