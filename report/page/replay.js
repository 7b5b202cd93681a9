// Steps through one or two runs of a puzzle.

const STOPS = {
  exhausted: "Ran out of boards",
  limit: "Stopped at max_l",
  budget: "Cut short by --max-nodes",
};
const VERDICTS = {
  optimal: "optimal",
  longer: "longer than the optimum",
  unsolvable: "the board is unsolvable",
  "too-deep": "no solution fits in max_d",
  missed: "a solution exists",
};

function nodesOf(run, start) {
  const { parents = [], moves, g, h, branch } = run.replay ?? {};
  const onSolution = new Set(branch);
  const nodes = [];
  parents.forEach((parentIndex, index) => {
    const parent = nodes[parentIndex];
    nodes.push({
      index,
      parent,
      children: [],
      depth: parent ? parent.depth + 1 : 0,
      move: moves[index],
      position: parent ? parent.position.after(moves[index]) : start,
      g: g[index],
      h: Number(h[index]),
      onSolution: onSolution.has(index),
    });
    parent?.children.push(nodes[index]);
  });
  return nodes;
}

function resultOf(run) {
  if (run.error) return `Failed: ${run.error}`;
  const nodes = counted(run.searched, "node");
  if (run.moves === null) return `${STOPS[run.outcome]} after ${nodes}; ${VERDICTS[run.verdict]}.`;
  const labels = run.replay?.solution ?? [];
  const moves = labels.length ? `: ${labels.join(" ")}${labels.length < run.moves ? " …" : ""}` : ".";
  return `Solved after ${nodes} in ${counted(run.moves, "move")}, ${VERDICTS[run.verdict]}${moves}`;
}

class Pane {
  constructor(element, optional, replay) {
    this.find = (name) => element.querySelector(`.${name}`);
    this.optional = optional;
    this.replay = replay;
    this.select = this.find("run");
    this.select.addEventListener("change", () => {
      this.loadRun();
      replay.goTo(replay.index);
    });
  }

  loadPuzzle(puzzle, start, fallback) {
    const chosen = this.select.selectedOptions[0]?.text;
    Object.assign(this, { puzzle, start });
    this.select.replaceChildren(...puzzle.runs.map((run) => new Option(run.name)));
    if (this.optional) this.select.append(new Option("nothing"));
    const kept = Array.from(this.select.options).findIndex((option) => option.text === chosen);
    this.select.selectedIndex = kept >= 0 ? kept : fallback;
    this.tokens = buildBoard(this.find("board"), puzzle.size, "span");
    this.loadRun();
  }

  loadRun() {
    this.run = this.puzzle.runs[this.select.selectedIndex];
    this.nodes = this.run ? nodesOf(this.run, this.start) : [];
    this.find("content").hidden = !this.run;
    this.find("node").hidden = !this.nodes.length;
    this.find("result").textContent = this.run ? resultOf(this.run) : "";
    this.find("tree").replaceChildren();
    this.find("remark").textContent = "";
  }

  show(index) {
    const node = this.nodes[Math.min(index, this.nodes.length - 1)];
    if (!node) return;
    const { position } = node;
    const distance = position.optimalMoves()?.length;
    const rounded = (number) => String(Math.round(number * 1000) / 1000);
    const facts = {
      number: `${node.index + 1} of ${this.run.searched.toLocaleString("en")}`,
      move: node.parent ? labelOf(node.move, position.size) : "start",
      f: rounded(node.g + this.run.weight * node.h),
      g: node.g,
      h: rounded(node.h) + (node.h > distance ? " (too high)" : ""),
      distance: distance ?? "unsolvable",
    };
    for (const [name, text] of Object.entries(facts)) this.find(name).textContent = text;
    paintBoard(this.tokens, position, node.move);
    this.find("board").ariaLabel = `Board ${position.tokens.join("")}`;
    drawTree(this.find("tree"), node, (target) => this.replay.jump(target));
    const cut = this.nodes.length < this.run.searched;
    this.find("remark").textContent = cut ? `Only its first ${counted(this.nodes.length, "node")} are kept.` : "";
  }
}

class Replay {
  constructor(section) {
    const find = (id) => section.querySelector(`#${id}`);
    this.panes = Array.from(section.querySelectorAll(".pane"), (pane, at) => new Pane(pane, at > 0, this));
    this.slider = find("position");
    this.speed = find("speed");
    this.toggle = find("toggle");
    this.index = 0;
    this.timer = null;
    find("first").addEventListener("click", () => this.jump(0));
    find("back").addEventListener("click", () => this.jump(this.index - 1));
    find("step").addEventListener("click", () => this.jump(this.index + 1));
    find("last").addEventListener("click", () => this.jump(Infinity));
    this.toggle.addEventListener("click", () => (this.timer ? this.pause() : this.play()));
    this.slider.addEventListener("input", () => this.jump(this.slider.valueAsNumber - 1));
    section.addEventListener("keydown", (event) => {
      const change = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (change && event.target.matches("button")) this.jump(this.index + change);
    });
  }

  get last() {
    return Math.max(1, ...this.panes.map((pane) => pane.nodes.length)) - 1;
  }

  load(puzzle, start) {
    this.panes[0].loadPuzzle(puzzle, start, puzzle.runs.length - 1);
    this.panes[1].loadPuzzle(puzzle, start, Math.abs(puzzle.runs.length - 2));
    this.jump(0);
  }

  goTo(index) {
    this.index = Math.max(0, Math.min(index, this.last));
    this.slider.max = this.last + 1;
    this.slider.value = this.index + 1;
    for (const pane of this.panes) pane.show(this.index);
  }

  jump(index) {
    this.pause();
    this.goTo(index);
  }

  play() {
    if (this.index === this.last) this.goTo(0);
    this.toggle.textContent = "Pause";
    this.timer = setTimeout(() => {
      this.goTo(this.index + 1);
      if (this.index < this.last) this.play();
      else this.pause();
    }, Number(this.speed.value));
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = null;
    this.toggle.textContent = "Play";
  }
}
