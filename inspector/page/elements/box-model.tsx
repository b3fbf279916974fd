import type { ComponentChildren } from "preact";
import type { Sides } from "../../../layout/shapes.ts";
import type { ElementDetails } from "../../api.ts";
import { short } from "../numbers.ts";

const SIDES = ["top", "right", "bottom", "left"] as const;

export function BoxModel({ box: { x, y, w, h }, edges }: Pick<ElementDetails, "box" | "edges">) {
  const inner = (side: keyof Sides) => (edges ? edges.border[side] + edges.padding[side] : 0);
  const content = (
    <div class="content">
      {short(w - inner("left") - inner("right"))} × {short(h - inner("top") - inner("bottom"))}
    </div>
  );
  return (
    <div class="box-model">
      <dl>
        {Object.entries({ x, y, width: w, height: h }).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{short(value)}</dd>
          </div>
        ))}
      </dl>
      {edges && (
        <Ring name="margin" sides={edges.margin}>
          <Ring name="border" sides={edges.border}>
            <Ring name="padding" sides={edges.padding}>
              {content}
            </Ring>
          </Ring>
        </Ring>
      )}
    </div>
  );
}

function Ring({ name, sides, children }: { name: string; sides: Sides; children: ComponentChildren }) {
  return (
    <div class={`ring ${name}`}>
      <small>{name}</small>
      {SIDES.map((side) => (
        <span key={side} style={{ gridArea: side }} title={`${name}-${side}`}>
          {sides[side] === 0 ? "–" : short(sides[side])}
        </span>
      ))}
      {children}
    </div>
  );
}
