import { useState } from "preact/hooks";
import type { ElementDetails, TreeRow } from "../../api.ts";
import { Tabs } from "../tabs.tsx";
import { BoxModel } from "./box-model.tsx";
import { ElementName } from "./element-name.tsx";
import { Fields } from "./fields.tsx";
import { Rules, Source } from "./rules.tsx";

const VIEWS = ["Rules", "Fields"] as const;

export function Details({ row, details }: { row: TreeRow | undefined; details: ElementDetails | undefined }) {
  const [view, setView] = useState<(typeof VIEWS)[number]>("Rules");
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
          {view === "Rules" ? <Rules rules={details.rules} /> : <Fields fields={details.fields} />}
        </div>
      ) : (
        <p class="empty">Pick an element in the picture or the tree to see its box, rules and fields.</p>
      )}
    </section>
  );
}
