import type { Element } from "../../layout/index.ts";
import type { DIRECTIONS } from "../../protocol/preview/requests.ts";

const isTab = ({ attributes }: Element): boolean => attributes.get("role") === "tab";

/**
 * Where an arrow takes the focus because of tabs, if anywhere. Left and Right go round a strip, which is the tabs with one
 * parent. Down goes from a tab to its first control, and Up from there back to the strip. No tab is pressed on the way.
 */
export function targetAmongTabs(
  arrow: (typeof DIRECTIONS)[number],
  focused: Element,
  focusList: readonly Element[],
): Element | undefined {
  if (arrow !== "up" && !isTab(focused)) return undefined;
  const tabs = focusList.filter(isTab);
  const stripOf = (tab: Element): Element[] => tabs.filter(({ parent }) => parent === tab.parent);
  if (arrow === "left" || arrow === "right") {
    const strip = stripOf(focused);
    return strip.at((strip.indexOf(focused) + (arrow === "left" ? -1 : 1)) % strip.length);
  }
  if (tabs.length === 0) return undefined;
  const firstControlOf = firstControls(focusList);
  if (arrow === "down") return firstControlOf(focused);
  const tab = tabs.find((each) => firstControlOf(each) === focused);
  return tab && (stripOf(tab).findLast(({ attributes }) => attributes.flag("aria-selected")) ?? tab);
}

/** A tab's first control is the first inside the element that its `aria-controls` names, or else the one after its strip. */
function firstControls(focusList: readonly Element[]): (tab: Element) => Element | undefined {
  const afterStrip = new Map<Element | undefined, Element | undefined>();
  const firstInside = new Map<string, Element>();
  const seen = new Set<Element>();
  for (const [index, entry] of focusList.entries()) {
    if (isTab(entry)) afterStrip.set(entry.parent, focusList[index + 1]);
    for (let holder = entry.parent; holder && !seen.has(holder); holder = holder.parent) {
      seen.add(holder);
      if (!firstInside.has(holder.id)) firstInside.set(holder.id, entry);
    }
  }
  return ({ attributes, parent }) => {
    const panel = attributes.text("aria-controls");
    return panel === "" ? afterStrip.get(parent) : firstInside.get(panel);
  };
}
