// The search tree around one node: a few of its ancestors, their other children, and its own.

const TREE = { columns: 7, rows: 4, step: 62, rowHeight: 88, tile: 38, top: 8 };

function svgElement(parent, tag, attributes) {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

// The siblings that fit in a row: the one to keep, the solution's, and then the nearest.
function visibleSiblings(siblings, keep) {
  const middle = Math.max(0, siblings.indexOf(keep));
  const rank = (node) =>
    node === keep ? -2 : node.onSolution ? -1 : Math.abs(siblings.indexOf(node) - middle);
  return siblings
    .slice()
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, TREE.columns)
    .sort((a, b) => a.index - b.index);
}

function drawTreeNode(svg, node, x, y, current, goTo) {
  const { size, tokens } = node.position;
  const { tile } = TREE;
  const group = svgElement(svg, "g", {
    class: treeClasses(node, current),
    transform: `translate(${x - tile / 2} ${y})`,
  });
  if (node === current) {
    svgElement(group, "rect", { class: "ring", x: -5, y: -5, width: tile + 10, height: tile + 10, rx: 7 });
  }
  svgElement(group, "rect", { class: "frame", width: tile, height: tile, rx: 4 });
  const unit = (tile - 6) / size;
  const side = unit * 0.88;
  const squares = tokens.map((black, at) =>
    black ? `M${3 + (at % size) * unit} ${3 + Math.floor(at / size) * unit}h${side}v${side}h${-side}z` : "",
  );
  svgElement(group, "path", { class: "tokens", d: squares.join("") });
  const move = node.parent ? labelOf(node.move, size) : "start";
  svgElement(group, "text", { x: tile / 2, y: tile + 17 }).textContent =
    `${node.onSolution ? "★" : ""}${move}`;
  svgElement(group, "title", {}).textContent = `node ${node.index + 1}, h ${node.h}`;
  group.addEventListener("click", () => goTo(node.index));
}

function treeClasses(node, current) {
  return `${node.onSolution ? "solution" : ""} ${node.index > current.index ? "later" : ""}`;
}

function drawTree(svg, current, goTo) {
  const chain = [current];
  while (chain[0].parent && chain.length < TREE.rows - 1) chain.unshift(chain[0].parent);
  const rows = [[chain[0]], ...chain.map((node, at) => visibleSiblings(node.children, chain[at + 1]))];
  const width = TREE.columns * TREE.step + 60;
  const xOf = (row, node) => width / 2 + (row.indexOf(node) - (row.length - 1) / 2) * TREE.step;
  const yOf = (depth) => TREE.top + depth * TREE.rowHeight;

  svg.replaceChildren();
  svg.setAttribute("viewBox", `0 0 ${width} ${TREE.rows * TREE.rowHeight - 18}`);
  rows.slice(1).forEach((row, above) => {
    const [x, y] = [xOf(rows[above], chain[above]), yOf(above) + TREE.tile + 21];
    const bottom = yOf(above + 1);
    for (const node of row) {
      const d = `M${x} ${y}C${x} ${bottom - 6} ${xOf(row, node)} ${y + 6} ${xOf(row, node)} ${bottom}`;
      svgElement(svg, "path", { class: `edge ${treeClasses(node, current)}`, d });
    }
    const hidden = chain[above].children.length - row.length;
    if (hidden > 0) {
      svgElement(svg, "text", { x: width - 18, y: bottom + 23 }).textContent = `+${hidden}`;
    }
  });
  if (chain[0].parent) {
    svgElement(svg, "text", { x: width / 2 + 80, y: TREE.top + 23 }).textContent =
      `${counted(chain[0].depth, "move")} deep`;
  }
  rows.forEach((row, depth) => {
    for (const node of row) drawTreeNode(svg, node, xOf(row, node), yOf(depth), current, goTo);
  });
}
