// A recorded run, with its nodes, steps and lists linked to each other.
// solve/compare/recording.py says what each field holds.

class Run {
  constructor(data, problem) {
    Object.assign(this, data, { problem });
    this.nodes = linkedNodes(data.nodes, problem.states);
    const node = (place) => this.nodes[place];
    this.steps = data.steps.map(([number, place, kept]) => {
      const lists = kept && {
        ...kept,
        rival: node(kept.rival),
        children: kept.children.map(node),
        open: kept.open.map(node),
        closed: kept.closed.map((state) => problem.states[state]),
      };
      return (node(place).step = { number, node: node(place), lists });
    });
    this.solution = data.solution.map(node);
    for (const member of this.solution) member.onSolution = true;
  }

  // The last kept step that is no later than this one.
  stepAt(number) {
    return this.steps.findLast((step) => step.number <= number) ?? this.steps[0];
  }

  after(step) {
    return this.steps[this.steps.indexOf(step) + 1];
  }

  // The nodes from the start to this one. At the goal, that is the solution.
  wayTo(node) {
    if (node === this.solution.at(-1)) return this.solution;
    const way = [];
    for (let ancestor = node; ancestor; ancestor = ancestor.parent) way.push(ancestor);
    return way.reverse();
  }

  // The node that the search takes next, where that is known.
  nextNode(step) {
    if (step.number >= this.searched) return undefined;
    const following = this.after(step);
    return following?.number === step.number + 1 ? following.node : step.lists?.open[0];
  }

  // The node of the solution that follows this one, or else the first that is searched later.
  nextOnSolution(step) {
    if (step.node.onSolution) return this.solution[this.solution.indexOf(step.node) + 1];
    return this.solution.find((node) => node.searched_at > step.number);
  }

  // What a node is, once this step is over. Without the lists, nobody can say what is waiting.
  // The root of the next pass never waits.
  statusOf(node, step) {
    if (node === step.node) return "current";
    if (isLeftOut(node)) return "left-out";
    if (node.searched_at && node.searched_at < step.number) return "searched";
    if (!step.lists || !node.parent) return node.searched_at ? "later" : "unknown";
    return node.dropped_at && node.dropped_at <= step.number ? "dropped" : "waiting";
  }
}

function isLeftOut(node) {
  return node.change === "cut off" || node.change === "discarded";
}

function linkedNodes(columns, states) {
  const nodes = rowsOf(columns);
  for (const node of nodes) {
    node.state = states[node.state];
    node.parent = nodes[node.parent];
    node.depth = node.parent ? node.parent.depth + 1 : 0;
    node.children = [];
    node.parent?.children.push(node);
  }
  return nodes;
}
