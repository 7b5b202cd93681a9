// One of the two runs on show: its card beside the controls, and its pane below them.

class Pane {
  constructor(card, element, replay) {
    Object.assign(this, { card, element, hasLongLists: false });
    this.find = (name) => element.querySelector(`.${name}`);
    this.tree = new Tree(this.find("tree"), (number) => replay.jump(number));
    this.goTo = (number) => replay.jump(number);
    this.select = card.querySelector("select");
    this.select.addEventListener("change", () => {
      this.choose(this.select.selectedIndex);
      replay.restart(replay.number);
    });
  }

  // A choice past the last run means "nothing".
  offer(problem, mayBeEmpty) {
    this.problem = problem;
    fill(this.select, problem.runs.map((run) => new Option(run.name)), mayBeEmpty && new Option("nothing"));
  }

  choose(index) {
    const data = this.problem.runs[index];
    this.select.selectedIndex = index;
    this.run = data && new Run(data, this.problem);
    this.element.hidden = !data;
    this.find("run-name").textContent = data?.name ?? "";
    this.card.querySelector(".menu").dataset.name = this.select.value;
    this.find("result").textContent = data?.result ?? "";
  }

  show(number) {
    const { run } = this;
    const step = run?.stepAt(number);
    const idle = run && html("p", { class: "note" }, "No step to show.");
    fill(this.card.querySelector(".now"), step ? currentCard(run, step) : idle);
    this.find("content").hidden = !step;
    if (!step) return;
    this.find("why").textContent = run.marking ? aboutLine(run, step) : whyTaken(run, step);
    this.find("changes").textContent = run.marking || run.algorithm === "optimum" ? "" : whatChanged(run, step);
    this.find("overestimate").textContent = overestimateNote(step.node);
    this.find("gap").textContent = gapNote(run, step);
    this.drawProblem(step);
    fill(this.find("lists"), run.marking ? linesView(run, step, this.goTo) : this.lists(step));
    this.tree.show(run, step);
  }

  // Long lists stay long from step to step.
  lists(step) {
    return listsView(this.run, step, this.hasLongLists, () => {
      this.hasLongLists = !this.hasLongLists;
      fill(this.find("lists"), this.lists(step));
      this.find("show-more").focus({ preventScroll: this.hasLongLists });
    });
  }

  // Each kind of problem is drawn as itself.
  drawProblem(step) {
    const { map, terrain, board } = this.problem;
    const frame = this.find("map");
    frame.hidden = false;
    const view = (map && mapView) || (terrain && terrainView) || (board && boardView) || largeDrawings;
    fill(frame, view(this.run, step, frame.clientWidth));
    frame.hidden = !frame.firstChild;
  }
}

function overestimateNote(node) {
  if (!node.too_high) return "";
  const [h, distance] = distinguished(node.h, node.state.distance);
  return `▲\u00a0h overestimates here: it says ${h}, and the true distance is ${distance}.`;
}
