// A stub: the third `load` fails, to show how a studio copes when one component of a story is refused.

/** @type {import("understudy").Plugin} */
export default function thirdLoadFails(use) {
  let loads = 0;
  use.request("load", (request, next) => (++loads === 3 ? { terminal: 'fail "load: out of memory"' } : next(request)));
}
