// Draws the search tree around the current node, and moves through it by keys.

class Tree {
  constructor(element, goTo) {
    Object.assign(this, { element, goTo });
    element.addEventListener("keydown", (event) => this.press(event));
  }

  show(run, step) {
    const hadFocus = this.element.contains(document.activeElement);
    Object.assign(this, { run, step, buttons: new Map(), rows: treeRows(run, step) });
    this.columns = Math.max(3, ...this.rows.map((row) => row.nodes.length));
    this.element.style.setProperty("--columns", this.columns);
    const drawn = this.rows.map((row, depth) => this.drawRow(row, this.rows[depth - 1]));
    fill(this.element, drawn, this.drawNextElsewhere());
    if (hadFocus) this.focus(step.node);
  }

  drawRow(row, above) {
    if (!row.nodes.length) return null;
    const more = row.hidden > 0 && `and ${grouped(row.hidden)} more ${row.hidden === 1 ? "child" : "children"}`;
    return [
      above && this.drawEdges(row, above),
      html("div", { class: "row" }, row.nodes.map((node) => this.drawNode(node))),
      more && html("p", { class: "more" }, html("span", {}, more)),
    ];
  }

  drawEdges(row, above) {
    const middle = ({ nodes }, node) => nodes.indexOf(node) + (this.columns - nodes.length + 1) / 2;
    const from = middle(above, row.parent);
    const edge = (node) => {
      const to = middle(row, node);
      const look = classes(this.run.statusOf(node, this.step), node.onSolution && "solution");
      return svg("path", { class: look, d: `M${from} 0C${from} .7 ${to} .3 ${to} 1` });
    };
    const box = { class: "edges", viewBox: `0 0 ${this.columns} 1`, preserveAspectRatio: "none", "aria-hidden": "true" };
    return svg("svg", box, row.nodes.map(edge));
  }

  // The next node may hang anywhere in the tree, and is always kept in view.
  drawNextElsewhere() {
    const next = this.run.nextNode(this.step);
    if (!next || this.buttons.has(next)) return null;
    this.rows[0] = { nodes: [...this.rows[0].nodes, next] };
    const from = next.parent?.searched_at;
    const button = this.drawNode(next);
    button.classList.add("elsewhere");
    button.append(html("small", {}, from ? `from step\u00a0${grouped(from)}` : "a root"));
    return button;
  }

  drawNode(node) {
    const { run, step } = this;
    const status = run.statusOf(node, step);
    const isNext = node === run.nextNode(step);
    const change = step.lists && node.parent === step.node && node.change !== "added" && node.change;
    const unsearched = isLeftOut(node) ? node.change : "not searched in the kept steps";
    const fate = node.searched_at ? `searched at step ${grouped(node.searched_at)}` : unsearched;
    const button = html(
      "button",
      {
        class: classes("node", status, node.onSolution && "solution", isNext && "next"),
        tabindex: status === "current" ? 0 : -1,
        "aria-disabled": !node.step,
        title: run.marking ? fate : `${nameOf(node)}: ${status}, ${fate}`,
      },
      pictureOf(node.state),
      isDrawing(node.state) && html("span", { class: "caption" }, node.move),
      node.onSolution && html("span", { class: "star" }, "★"),
      html("span", { class: "key" }, keyText(run, node), node.too_high && html("span", { class: "too-high" }, " ▲")),
      (isNext || change) && tag(isNext ? "next" : change),
    );
    button.addEventListener("click", () => this.visit(node));
    this.buttons.set(node, button);
    return button;
  }

  press(event) {
    const [node] = [...this.buttons].find(([, button]) => button === event.target) ?? [];
    if (!node || event.altKey || event.ctrlKey || event.metaKey) return;
    const { nodes } = this.rows.find((row) => row.nodes.includes(node));
    const action = {
      arrowup: () => this.visit(node.parent),
      arrowdown: () => this.visit(firstChild(node)),
      arrowleft: () => this.focus(nodes[nodes.indexOf(node) - 1]),
      arrowright: () => this.focus(nodes[nodes.indexOf(node) + 1]),
      s: () => this.visit(this.run.nextOnSolution(this.step)),
    }[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }

  // Goes to the step that searched a node. One that has no step only takes the focus.
  visit(node) {
    if (node?.step) this.goTo(node.step.number);
    this.focus(node);
  }

  focus(node) {
    this.buttons.get(node)?.focus();
  }
}

function firstChild({ children }) {
  const searched = children.filter((child) => child.step);
  return searched.toSorted((a, b) => a.searched_at - b.searched_at)[0] ?? children[0];
}
