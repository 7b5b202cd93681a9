// Some neighbouring cells of a board, with each walk's moves over them.

const [JUMPED, STOOD_ON, TAKEN] = "012";
const CELLS = { labels: 58, heading: 66, row: 72, tile: 24 };

function takenBySome({ walks }, cell) {
  return new Set(walks.map(({ marks }) => marks[cell] === TAKEN)).size > 1;
}

function visitedBySome({ walks }, cell) {
  return new Set(walks.map(({ marks }) => marks[cell] === JUMPED)).size > 1;
}

// As many cells around this one as fit, each wide enough for the longest number.
function windowAround(board, cell, width) {
  const pitch = Math.max(36, 8 * board.digits + 12);
  const count = Math.min(board.cells, Math.max(1, Math.floor((width - CELLS.labels) / pitch)));
  const first = Math.max(0, Math.min(cell - Math.floor(count / 2), board.cells - count));
  return { first, count, pitch: Math.min(64, (width - CELLS.labels) / count), width };
}

function cellsView(board, view, chosen) {
  const cells = Array.from({ length: view.count }, (_, at) => view.first + at);
  const x = (cell) => CELLS.labels + (cell - view.first + 0.5) * view.pitch;
  const height = CELLS.heading + board.walks.length * CELLS.row;
  const column = (cell) =>
    svg(
      "g",
      { class: classes("column", takenBySome(board, cell) && "differs", cell === chosen && "chosen") },
      svg("rect", { x: x(cell) - view.pitch / 2 + 1, y: 1, width: view.pitch - 2, height: height - 2, rx: 4 }),
      svg("text", { class: "index", x: x(cell), y: 16 }, String(cell)),
      svg("text", { x: x(cell), y: 34 }, board.values[cell]),
      svg("text", { x: x(cell), y: 51 }, board.weights[cell]),
      takenBySome(board, cell) && svg("text", { class: "sign", x: x(cell), y: 67 }, "≠"),
    );
  const labels = ["cell", "value", "weight"].map((text, at) => svg("text", { class: "label", y: 16 + 17.5 * at }, text));
  const rows = board.walks.map((walk, at) => walkRow(walk, board.strides, cells, x, CELLS.heading + at * CELLS.row));
  const width = x(cells.at(-1) + 0.5);
  return svg("svg", { width, height, role: "img", "aria-label": "The cells, with each walk" }, cells.map(column), labels, rows);
}

function walkRow({ name, marks }, strides, cells, x, top) {
  const y = CELLS.row - CELLS.tile - 6;
  const tile = (cell) => {
    const look = { [JUMPED]: "skipped", [STOOD_ON]: "visited", [TAKEN]: "taken" }[marks[cell]];
    const box = { x: x(cell) - CELLS.tile / 2, y, width: CELLS.tile, height: CELLS.tile, rx: 5 };
    return svg("rect", { class: look, "data-cell": cell, ...box });
  };
  const move = (cell) => {
    let landing = cell - 1;
    while (landing >= 0 && marks[landing] === JUMPED) landing--;
    const isMove = strides.some((stride) => Math.max(cell - stride, -1) === landing);
    if (!isMove) return null; // An author's walk may jump too far, or stop short.
    const [from, to] = [x(cell) - 4, x(landing) + 4];
    return svg("path", { class: "move", d: `M${from} ${y}Q${(from + to) / 2} ${y - 36} ${to} ${y - 2}m4 -7l-4 7l8 -1` });
  };
  // One more move may land among these cells, from their right.
  let comer = cells.at(-1) + 1;
  while (marks[comer] === JUMPED) comer++;
  const standing = [...cells, comer].filter((cell) => cell < marks.length && marks[cell] !== JUMPED);
  return svg(
    "g",
    { class: "walk", transform: `translate(0 ${top})` },
    standing.map(move),
    svg("text", { class: "label name", y: 17 }, name),
    cells[0] === 0 && svg("text", { class: "label", y: y + 17 }, "out"),
    cells.map(tile),
  );
}
