import { groupBy } from "../../protocol/maps.ts";
import { isAnonymous } from "./kinds.ts";
import { subtreeOf, type UiNode } from "./ui-tree.ts";

/**
 * For each element of the second tree, the same element in the first, if it is there. A generated name says nothing, so
 * anonymous siblings are paired by what they show, and those that are left by their class, in order.
 */
export function pairNodes(firstRoot: UiNode, secondRoot: UiNode): Map<UiNode, UiNode> {
  const named = new Map(
    subtreeOf(firstRoot).flatMap((node) => (isAnonymous(node) ? [] : [[node.name.toLowerCase(), node]])),
  );
  const pairs = new Map([[secondRoot, firstRoot]]);
  for (const node of subtreeOf(secondRoot)) {
    const twin = pairs.get(node) ?? (isAnonymous(node) ? undefined : named.get(node.name.toLowerCase()));
    if (!twin) continue;
    pairs.set(node, twin);
    let [firsts, seconds] = [twin.children.filter(isAnonymous), node.children.filter(isAnonymous)];
    for (const keyOf of [contentOf, firstNameIn, ({ class: className }: UiNode) => className]) {
      [firsts, seconds] = pairBy(keyOf, firsts, seconds, pairs);
    }
  }
  return pairs;
}

/** An element's class and caption, and those of its children. */
function contentOf(node: UiNode): string {
  return JSON.stringify(
    [node, ...node.children].map((each) => [each.class, each.caption, isAnonymous(each) || each.name]),
  );
}

function firstNameIn(node: UiNode): string | undefined {
  return subtreeOf(node).find((each) => !isAnonymous(each))?.name;
}

/** Pairs the elements whose keys are equal, and gives those that are left on each side. */
function pairBy(
  keyOf: (node: UiNode) => string | undefined,
  firsts: readonly UiNode[],
  seconds: readonly UiNode[],
  pairs: Map<UiNode, UiNode>,
): [UiNode[], UiNode[]] {
  const waiting = groupBy(firsts.toReversed(), keyOf);
  waiting.delete(undefined);
  const left = new Set(firsts);
  const unpaired = seconds.filter((node) => {
    const twin = waiting.get(keyOf(node))?.pop();
    if (twin) pairs.set(node, twin);
    return !twin || !left.delete(twin);
  });
  return [[...left], unpaired];
}
