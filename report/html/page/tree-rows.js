// Chooses the part of the search tree to draw: the current node, its parent, its siblings and
// its children. Each row is { nodes, parent, hidden }.

const MOST_IN_A_ROW = { boards: 5, texts: 4 };

function treeRows(run, step) {
  const { node } = step;
  const children = childRow(run, step, node);
  if (!node.parent) return [{ nodes: [node], hidden: 0 }, children];
  return [{ nodes: [node.parent], hidden: 0 }, childRow(run, step, node.parent), children];
}

function childRow(run, step, parent) {
  const next = run.nextNode(step);
  const known = parent.children.filter((child) => run.statusOf(child, step) !== "unknown");
  const importance = (child) => [child === step.node, child === next, child.onSolution, !isLeftOut(child), true].indexOf(true);
  const most = parent.state.grid ? MOST_IN_A_ROW.boards : MOST_IN_A_ROW.texts;
  const chosen = new Set(known.toSorted((a, b) => importance(a) - importance(b)).slice(0, most));
  const lists = parent.step?.lists;
  const all = lists ? Object.values(lists.counts).reduce((sum, count) => sum + count, 0) : known.length;
  return { nodes: known.filter((child) => chosen.has(child)), parent, hidden: all - chosen.size };
}
