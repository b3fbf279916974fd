import type { NamedValue } from "../../api.ts";

export function Fields({ fields }: { fields: readonly NamedValue[] }) {
  return (
    <dl class="fields">
      {fields.map(({ name, value }) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            <Value text={value} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

const COLOUR = /^(#([\da-f]{3}|[\da-f]{6}|[\da-f]{8})\b|rgba?\([\d., ]+\))/i;

/** A value that starts with a colour gets a swatch. */
export function Value({ text }: { text: string }) {
  const colour = COLOUR.exec(text)?.[0];
  return (
    <>
      {colour && <span class="swatch" style={{ backgroundColor: colour }} />}
      {text}
    </>
  );
}
