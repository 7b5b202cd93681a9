// A wrong answer that was worked by hand, drawn under its finding.
// report/html/worked_answers.py makes the data. A scene is what is on show at one step:
// { words, way, open, choices, closed, current, wrong }, where vertices go by their names.

const MOST_UNMARKED = 100; // The vertices that are listed after the wrong one.
const LONGEST_PATH = 1000; // No path is longer, unless it goes round in circles.
const ROOMY_CELL = 40; // It has room for a cost and an h.
const MOST_ROOMY_CELLS = 40; // Across or down. Of a larger grid, the part round the step is drawn.

class WorkedAnswer {
  constructor(element, data) {
    Object.assign(this, data, { element, h: new Map(Object.entries(data.h)) });
    this.hasH = [...this.h.values()].some((h) => h !== "0");
    if (this.steps) {
      this.wrongAt = this.right;
      this.wentOn = this.goals.includes(this.answer[this.right - 1]);
      this.first = this.right + !this.wentOn - this.steps.length;
    } else {
      this.wrongAt = this.faultOfPath();
    }
    this.last = this.wrongAt ?? this.answer.length - 1;
    this.first ??= Math.max(0, this.last - LONGEST_PATH);
    this.build();
    this.show(this.last);
    window.addEventListener("resize", () => this.show(this.at));
  }

  // The first place at which these vertices are no path. A path that is merely not the search's has none.
  faultOfPath() {
    if (!this.answer.length) return undefined;
    if (this.answer[0] !== this.start) return 0;
    if (this.costs.includes(null)) return this.costs.indexOf(null) + 1;
    return this.goals.includes(this.answer.at(-1)) ? undefined : this.answer.length;
  }

  build() {
    const button = (text, target) => {
      const made = html("button", {}, text);
      made.addEventListener("click", () => this.show(target()));
      return made;
    };
    const chip = (name, at) => {
      const isWrong = at === this.wrongAt;
      const look = classes(isWrong && "wrong", at > this.last && "unmarked");
      const text = isWrong ? `✗ ${name}` : name;
      return html("li", { class: look, "data-at": at }, at > this.last ? text : button(text, () => at));
    };
    const names = this.wrongAt === this.answer.length ? [...this.answer, "(missing)"] : this.answer;
    const chips = names.slice(this.first, this.last + MOST_UNMARKED + 1).map((name, at) => chip(name, this.first + at));
    const moves = { First: () => this.first, Back: () => this.at - 1, Step: () => this.at + 1, Last: () => this.last };
    fill(
      this.element,
      html(
        "ol",
        { class: "answer", "aria-label": this.steps ? "Your order" : "Your path" },
        this.first > 0 && html("li", { class: "unmarked" }, `${counted(this.first, "earlier step")}, then`),
        chips,
        names.length > this.last + MOST_UNMARKED + 1 && html("li", { class: "unmarked" }, "…"),
      ),
      this.last > 0 && html("span", { class: "buttons" }, Object.entries(moves).map((move) => button(...move))),
      html("p", { class: "why", role: "status" }),
      html("div", { class: "beside" }, html("div", { class: "map" }), html("div", { class: "lists" })),
      html("p", { class: "note" }, this.key()),
    );
  }

  key() {
    const lists = this.steps ? " Open ones are yellow, closed ones grey, and a thick frame may come next." : "";
    const rest = this.wrongAt === undefined ? "" : `${lists} The wrong step is red.`;
    if (this.map) return `The start has a black corner, and a goal a double frame. An edge without a number costs 1.${rest}`;
    if (this.terrain) return `A cell is its column and its row. Walls are dark. A cell's own cost, if it has one, is at its top left.${rest}`;
    return "This graph is too large to draw.";
  }

  show(at) {
    this.at = Math.max(this.first, Math.min(at, this.last));
    const scene = { way: [], open: [], choices: [], closed: [], ...(this.steps ? this.orderScene() : this.pathScene()) };
    const find = (name) => this.element.querySelector(`.${name}`);
    for (const chip of find("answer").children) chip.ariaCurrent = Number(chip.dataset.at) === this.at ? "step" : null;
    find("why").textContent = scene.words;
    fill(find("lists"), scene.open.length > 0 && this.openTable(scene), scene.closed.length > 0 && this.closedList(scene));
    const frame = find("map");
    fill(frame);
    fill(frame, (this.map && this.graphOf(scene, frame.clientWidth)) || (this.terrain && this.gridOf(scene)));
    if (this.terrain) this.bringIntoView(frame);
  }

  // The lists as they are just before the step, and what the author took from them.
  orderScene() {
    const [taken, step] = [this.answer[this.at], `Step ${grouped(this.at + 1)}`];
    const kept = this.steps[this.at - this.first] ?? this.steps.at(-1);
    const open = kept.open.map(([path, g, f]) => ({ name: path.at(-1), path, g, f }));
    const choices = [...new Set(open.slice(0, kept.choices).map(({ name }) => name))];
    const wayTo = (name) => open.find((entry) => entry.name === name)?.path ?? [];
    const lists = { open, choices, closed: kept.closed };
    if (this.at < this.wrongAt) return { ...lists, way: wayTo(taken), current: taken, words: `${step} takes ${taken}, which is right.` };
    const did = taken === undefined ? `${step} is missing` : `${step} takes ${taken}`;
    if (this.wentOn) {
      const goal = this.answer[this.at - 1];
      return { closed: kept.closed, way: wayTo(goal), current: goal, wrong: taken, words: `${did}, but the search ended on taking the goal, ${goal}.` };
    }
    if (!open.length) return { ...lists, wrong: taken, words: `${did}, but the open list is empty, so the search has ended.` };
    const why = open.some(({ name }) => name === taken) || taken === undefined ? "" : ` ${taken} is not in the open list.`;
    return { ...lists, way: wayTo(choices[0]), wrong: taken, words: `${did}, but ${choices.join(" or ")} comes next.${why}` };
  }

  pathScene() {
    const { at, answer } = this;
    if (!answer.length) return { words: "You answered that there is no path." };
    if (at !== this.wrongAt) {
      const cost = this.costs.slice(0, at).reduce((sum, one) => sum + one, 0);
      return { way: answer.slice(0, at + 1), current: answer[at], words: `Your path reaches ${answer[at]} at cost ${shortNumber(String(cost))}.` };
    }
    let words = `No edge leads from ${answer[at - 1]} to ${answer[at]}.`;
    if (at === 0) words = `Your path begins at ${answer[0]}, but the start is ${this.start}.`;
    if (at === answer.length) words = `Your path ends at ${answer.at(-1)}, which is no goal.`;
    return { way: answer.slice(0, at), wrong: answer[at], words };
  }

  openTable({ open, choices, wrong }) {
    const [f, stack] = this.method;
    const columns = [["g", ({ g }) => g], f?.includes("h") && ["h", ({ name }) => this.h.get(name)], f && ["f", (entry) => entry.f]].filter(Boolean);
    const row = (entry) => {
      const isNext = choices.includes(entry.name) && entry === open.find(({ name }) => name === entry.name);
      const tag = isNext ? html("span", { class: "tag next" }, "next") : entry.name === wrong && html("span", { class: "tag wrong" }, "yours");
      return html(
        "tr",
        { class: classes(isNext && "next") },
        html("th", { scope: "row" }, entry.name),
        html("td", {}, entry.path.at(-2) ?? "–"),
        columns.map(([, text]) => html("td", { class: "number" }, text(entry))),
        html("td", { class: "tags" }, tag),
      );
    };
    const headings = [["vertex", "from"].map((text) => html("th", { scope: "col" }, text)), columns.map(([text]) => html("th", { scope: "col", class: "number" }, text)), html("td")];
    return [
      html("h4", {}, "Open, before this step", html("small", {}, stack ? "top of the stack first" : "smallest f first")),
      html("table", { class: "open" }, html("thead", {}, html("tr", {}, headings)), html("tbody", {}, open.map(row))),
    ];
  }

  closedList({ closed }) {
    return [html("h4", {}, "Closed"), html("ol", { class: "closed" }, closed.map((name) => html("li", {}, name)))];
  }

  statusOf(name, { open, closed, current, wrong }) {
    if (name === wrong) return "wrong";
    if (name === current) return "current";
    if (open.some((entry) => entry.name === name)) return "waiting";
    return closed.includes(name) ? "searched" : "unseen";
  }

  graphOf(scene, room) {
    const states = this.listed.map((text) => ({ text }));
    const way = scene.way.map((name) => states[this.listed.indexOf(name)]);
    const lookOf = ({ text }) => ({ status: this.statusOf(text, scene), isNext: scene.choices.includes(text), key: this.hasH && `h=${this.h.get(text)}` });
    return drawnMap({ map: this.map, states }, way, lookOf, room);
  }

  gridOf(scene) {
    const { terrain, cells } = this;
    const marks = new Uint8Array(terrain.regions.length);
    for (const name of scene.closed) marks[cells[name]] = CLOSED;
    for (const { name } of scene.open) marks[cells[name]] = OPEN;
    const focus = cells[scene.wrong ?? scene.way.at(-1) ?? this.start];
    const [across, down] = [terrain.width, terrain.height].map((all) => Math.min(all, MOST_ROOMY_CELLS));
    const part = [...cornerRound(focus, across, down, terrain), across, down];
    const annotate = (pen, middle) => {
      this.focus = middle(focus);
      Object.assign(pen, { font: "9px system-ui", fillStyle: "#1b2430" });
      for (const [name, h] of this.hasH ? this.h : []) {
        const [x, y] = middle(cells[name]);
        pen.fillText(`h=${Number(Number(h).toFixed(2))}`, x, y + 0.33 * ROOMY_CELL, ROOMY_CELL - 4);
      }
      const outline = (name, strokeStyle) => {
        const corner = middle(cells[name]).map((at) => at - ROOMY_CELL / 2 + 1.5);
        Object.assign(pen, { strokeStyle, lineWidth: 3 }).strokeRect(...corner, ROOMY_CELL - 3, ROOMY_CELL - 3);
      };
      for (const name of scene.choices) outline(name, "#1b2430");
      if (scene.current) outline(scene.current, "#0b5cad");
      if (scene.wrong) outline(scene.wrong, "#d0182b");
    };
    const way = scene.way.map((name) => cells[name]);
    return terrainPart(terrain, paintedCells(terrain, marks), way, part, ROOMY_CELL, "The grid", annotate);
  }

  // A grid may be larger than its frame, which then scrolls to the step.
  bringIntoView(frame) {
    const [x, y] = this.focus;
    frame.scrollTo(x + GRID.ruler - frame.clientWidth / 2, y - frame.clientHeight / 2);
  }
}

for (const element of document.querySelectorAll(".worked")) {
  new WorkedAnswer(element, await unpack(element.dataset.answer));
  element.ariaBusy = "false";
}
