/**
 * Wraps a record so that giving a field another value calls `onChange`. All that the UI shows is kept in such records:
 * code only assigns, and cannot forget to say that something has changed.
 */
export function tracked<Fields extends object>(
  fields: Fields,
  onChange: (before: Fields[keyof Fields], after: Fields[keyof Fields]) => void,
): Fields {
  return new Proxy(fields, {
    set(_fields, name, after) {
      const before = fields[name as keyof Fields];
      if (before === after) return true;
      fields[name as keyof Fields] = after;
      onChange(before, after);
      return true;
    },
  });
}
