// The sentences of a step: why its node was taken, and what came of it.
// graph/steps.py decides each reason from the open list. This file only words it.

function whyTaken(run, step) {
  const { node, lists } = step;
  if (run.algorithm === "optimum") return node.parent ? `Touch ${node.move}.` : "The start.";
  const role = node.onSolution ? "a node of the solution" : "the last node that was searched";
  if (!lists) return `Takes ${nameOf(node)}, ${role}. The lists of this step were not kept.`;
  if (lists.won_by === "start") return whyStart(step);
  if (lists.won_by === "goal") return `Takes ${nameOf(node)} at once, as --goal-test generated tests each child for the goal.`;
  if (lists.won_by === "alone") return `Takes ${nameOf(node)}, the only node waiting.`;
  return `Takes ${nameOf(node)}: ${run.stack ? whyOnTop(run, step) : whySmallest(run, step)}.`;
}

function whyStart({ number, lists }) {
  if (lists.bound === null) return "Takes the start, as every search does first.";
  const bound = shortNumber(lists.bound);
  if (number === 1) return `Takes the start. The first pass allows f up to ${bound}, the start's own.`;
  return `Takes the start again. The stack ran empty, so a new pass allows f up to ${bound}, the smallest f that was cut off.`;
}

function whySmallest(run, step) {
  const { node, lists } = step;
  const { won_by: wonBy, rival, tied } = lists;
  const smallest = `the smallest of the ${grouped(lists.waiting)} waiting`;
  if (wonBy === "f") {
    const [own, theirs] = distinguished(node.f, rival.f);
    return `its ${workedF(run, node, own)} is ${smallest}, and ${fullNameOf(rival)} came second with ${theirs}`;
  }
  const f = `its ${workedF(run, node)} is ${smallest}`;
  if (wonBy === "rounding") return `${f}, though only the rounding of floats puts it below that of ${fullNameOf(rival)}`;
  const rest = tied === 2 ? `${fullNameOf(rival)}, and goes first` : `${grouped(tied - 1)} others, and goes before the next, ${fullNameOf(rival)},`;
  return `${f}; it ties with ${rest} because ${whyFirst(run, step)}`;
}

// What decided between the node and its rival. Only the problem can word its own tie_key.
function whyFirst(run, { node, lists }) {
  if (lists.won_by === "h") return `its h is smaller, ${distinguished(node.h, lists.rival.h).join(" against ")}`;
  return lists.won_by === "key" ? run.problem.tie : "it was generated earlier";
}

function whyOnTop(run, step) {
  const { number, node, lists } = step;
  const parentStep = node.parent.searched_at;
  const top =
    parentStep === number - 1
      ? "it is on top of the stack, as a child of the node just searched"
      : `the last node added nothing, so the search backs up to this child of step ${grouped(parentStep)}, now on top of the stack`;
  return lists.won_by === "newest" ? top : `${top}; it goes before its sibling, ${nameOf(lists.rival)}, because ${whyFirst(run, step)}`;
}

function whatChanged(run, step) {
  const { node, lists } = step;
  if (node === run.solution.at(-1)) return "It is a goal, so the search ends.";
  const ending = step.number === run.searched ? "The search stops here, without a goal." : "";
  if (!lists) return ending;
  const sentences = [
    changeSentence(lists, "added", "Adds", ""),
    changeSentence(lists, "improved", "Improves", ": already waiting, and now reached more cheaply"),
    changeSentence(lists, "reopened", "Reopens", `: closed, but now reached ${betterWay(run)}`),
  ].filter(Boolean);
  if (!sentences.length) sentences.push(whyNothing(run, node));
  sentences.push(...leftOutSentences(run, step));
  return [...sentences, ending].join(" ").trim();
}

function leftOutSentences(run, { lists }) {
  const kept = lists.children.filter(isLeftOut);
  const all = lists.counts[kept[0]?.change];
  const more = all > kept.length ? `, and ${grouped(all - kept.length)} more` : "";
  if (lists.bound !== null) {
    const bound = shortNumber(lists.bound);
    if (!kept.length) return [`This pass leaves out any child with f above ${bound}.`];
    const named = kept.map((child) => `${nameOf(child)} (f = ${distinguished(child.f, lists.bound)[0]})`);
    return [`Cuts off ${listed(named)}${more}, as this pass allows f only up to ${bound}.`];
  }
  const named = kept.map((child) => `${nameOf(child)} (g = ${shortNumber(child.g)})`);
  return kept.length ? [`Discards a cheaper way to ${listed(named)}${more}, as --no-reopen keeps a closed state closed.`] : [];
}

function changeSentence(lists, kind, verb, cause) {
  if (!lists.counts[kind]) return null;
  const kept = lists.children.filter((child) => child.change === kind);
  const named = kept.length === lists.counts[kind] && kept.every((child) => hasName(child.state));
  return `${verb} ${named ? listed(kept.map(nameOf)) : counted(lists.counts[kind], "node")}${cause}.`;
}

function betterWay(run) {
  return run.stack && run.f !== "g + h" ? "in fewer moves" : "more cheaply";
}

function whyNothing(run, node) {
  const atLimit = run.algorithm === "dfs" && node.depth + 1 === run.levels;
  return atLimit ? `Adds nothing, as it is on the last level, ${run.levels}.` : "Adds nothing to the open list.";
}
