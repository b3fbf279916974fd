import { useState } from "preact/hooks";
import type { ElementDetails, TreeRow } from "../../api.ts";
import { Tabs } from "../tabs.tsx";
import { BoxModel } from "./box-model.tsx";
import { ElementName } from "./element-name.tsx";
import { Fields } from "./fields.tsx";
import { Rules, Source } from "./rules.tsx";

const VIEWS = ["Rules", "Fields"] as const;

interface DetailsProps {
  readonly row: TreeRow | undefined;
  readonly details: ElementDetails | undefined;
  readonly firstView: (typeof VIEWS)[number];
  /** Whether the element is in someone else's game, whose protocol tells nothing of style. */
  readonly lacksRules: boolean;
}

export function Details({ row, details, firstView, lacksRules }: DetailsProps) {
  const [view, setView] = useState(firstView);
  return (
    <section class="pane details" aria-label="Selected element">
      <div class="bar">
        <Tabs label="Details" names={VIEWS} current={view} onChoose={setView} />
      </div>
      {row && details ? (
        <div class="scrolls" role="tabpanel" aria-label={view}>
          <h3>
            <ElementName row={row} />
            {details.source && <Source at={details.source} />}
          </h3>
          <BoxModel box={details.box} edges={details.edges} />
          {view === "Fields" && <AllFields details={details} />}
          {view === "Rules" && !lacksRules && <Rules rules={details.rules} />}
          {view === "Rules" && lacksRules && (
            <p class="empty">Rules need Understudy's own engine: the wire has none.</p>
          )}
        </div>
      ) : (
        <p class="empty">Pick an element in the picture or the tree to see its box, rules and fields.</p>
      )}
    </section>
  );
}

function AllFields({ details: { state, fields } }: { details: ElementDetails }) {
  if (state.length === 0) return <Fields fields={fields} />;
  return (
    <>
      <h4>State, which no request shows</h4>
      <Fields fields={state} />
      <h4>On the wire</h4>
      <Fields fields={fields} />
    </>
  );
}
