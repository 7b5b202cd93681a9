// A grid, with its walls, its open and closed cells, and the way to the current one.

const [FREE, OPEN, CLOSED] = [0, 1, 2];
const [WALL, WATER] = [0, 2]; // Regions, as in puzzles/terrain.py.
const CELL_COLOURS = { wall: [60, 68, 80], water: [150, 200, 235], marks: [[255, 255, 255], [255, 214, 74], [186, 200, 219]] };
const GRID = { tallest: 440, largestCell: 34, ruledFrom: 8, numberedFrom: 20, closeUpBelow: 6, closeUpCells: 21, ruler: 24 };

// A large grid also gets a close-up of the cells around the current one.
function terrainView(run, step, room) {
  const { terrain } = run.problem;
  const { width, height } = terrain;
  const marks = marksAt(run, step.number);
  const picture = paintedCells(terrain, marks);
  const way = run.wayTo(step.node).map((node) => node.state.cell);
  const side = Math.min(GRID.largestCell, (room - GRID.ruler) / width, GRID.tallest / height);
  const count = (mark) => marks.reduce((sum, own) => sum + (own === mark), 0);
  const label = `The grid, with ${counted(count(OPEN), "open cell")} and ${grouped(count(CLOSED))} closed`;
  const whole = terrainPart(terrain, picture, way, [0, 0, width, height], side, label);
  if (side >= GRID.closeUpBelow) return whole;
  const [across, down] = [width, height].map((cells) => Math.min(cells, GRID.closeUpCells));
  const part = [...cornerRound(way.at(-1), across, down, terrain), across, down];
  return [whole, terrainPart(terrain, picture, way, part, GRID.ruledFrom, "The cells around the current one")];
}

// The first column and row of a part of the grid that has this cell near its middle.
function cornerRound(cell, across, down, { width, height }) {
  const from = (middle, part, all) => Math.max(0, Math.min(middle - (part >> 1), all - part));
  return [from(cell % width, across, width), from(Math.floor(cell / width), down, height)];
}

// Each cell's mark once this step is over. A list of cells comes as the gaps between them.
function marksAt(run, number) {
  const marks = new Uint8Array(run.problem.terrain.regions.length);
  const changes = run.marks.filter((change) => change.number <= number);
  for (const { gaps, is_closed: isClosed } of changes.filter((change) => change.number >= changes.at(-1).pass_began)) {
    let cell = 0;
    gaps.forEach((gap, at) => (marks[(cell += gap)] = isClosed[at] ? CLOSED : OPEN));
  }
  return marks;
}

// A canvas with a pixel for each cell. Dearer cells are darker.
function paintedCells({ width, height, regions, costs }, marks) {
  const canvas = html("canvas", { width, height });
  const image = new ImageData(width, height);
  const [least, most] = (costs ?? []).reduce(([a, b], cost) => (cost ? [Math.min(a, cost), Math.max(b, cost)] : [a, b]), [Infinity, 0]);
  marks.forEach((mark, cell) => {
    const isWall = regions[cell] === WALL;
    const colour = isWall ? CELL_COLOURS.wall : regions[cell] === WATER && mark === FREE ? CELL_COLOURS.water : CELL_COLOURS.marks[mark];
    const shade = isWall || most <= least ? 1 : 1 - (0.3 * (costs[cell] - least)) / (most - least);
    for (let part = 0; part < 3; part++) image.data[4 * cell + part] = colour[part] * shade;
    image.data[4 * cell + 3] = 255;
  });
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}

// Some of the cells, each `side` pixels wide, with the numbers of their columns and rows.
// The way's end gets a ring, unless `annotate` draws marks of its own, given the cells' middles.
function terrainPart(terrain, picture, way, [left, top, across, down], side, label, annotate) {
  const [wide, high, sharpness] = [across * side, down * side, Math.max(2, devicePixelRatio)];
  const size = { width: Math.round(wide * sharpness), height: Math.round(high * sharpness) };
  const canvas = html("canvas", { class: "terrain", role: "img", "aria-label": label, title: label, style: `width: ${wide}px; height: ${high}px`, ...size });
  const pen = canvas.getContext("2d");
  const upright = (y) => (terrain.y_is_up ? high - y : y);
  const middle = (cell) => [((cell % terrain.width) - left + 0.5) * side, upright((Math.floor(cell / terrain.width) - top + 0.5) * side)];
  pen.scale(sharpness, sharpness);
  pen.imageSmoothingEnabled = side * sharpness < 1;
  pen.save();
  if (terrain.y_is_up) pen.transform(1, 0, 0, -1, 0, high);
  pen.drawImage(picture, left, top, across, down, 0, 0, wide, high);
  pen.restore();
  Object.assign(pen, { fillStyle: "#0002", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
  for (let at = 1; side >= GRID.ruledFrom && at < Math.max(across, down); at++) {
    pen.fillRect(at * side, 0, 0.5, high);
    pen.fillRect(0, at * side, wide, 0.5);
  }
  pen.beginPath();
  for (const cell of way) pen.lineTo(...middle(cell));
  Object.assign(pen, { strokeStyle: "#0b5cad", lineWidth: Math.max(1.5, Math.min(3, side / 4)) }).stroke();
  if (side >= GRID.numberedFrom) writeCosts(pen, terrain.costs ?? [], middle, side);
  for (const goal of terrain.goals) drawDisc(pen, middle(goal), "G", "white", "#1b2430");
  drawDisc(pen, middle(terrain.start), "S", "#1b2430", "white");
  if (annotate) annotate(pen, middle);
  else drawRing(pen, middle(way.at(-1)), side);
  const columns = ruler("columns", left, across, side, (offset) => `left: ${offset}px`);
  const rows = ruler("rows", top, down, side, (offset) => `top: ${upright(offset)}px`);
  return html("div", { class: "numbered" }, columns, rows, canvas);
}

// The numbers of `count` columns or rows: all of them, or as many round ones as have room.
function ruler(kind, first, count, side, place) {
  const needed = kind === "rows" ? 12 : 6 + 7 * String(first + count - 1).length;
  let every = 1;
  for (let turn = 0; every * side < needed; turn++) every *= [2, 2.5, 2][turn % 3];
  const numbers = Array.from({ length: count }, (_, at) => first + at).filter((number) => number % every === 0);
  const tick = (number) => html("span", { style: place((number - first + 0.5) * side) }, String(number));
  return html("div", { class: kind, "aria-hidden": "true" }, numbers.map(tick));
}

function writeCosts(pen, costs, middle, side) {
  Object.assign(pen, { font: "9px system-ui", fillStyle: "#1b2430" });
  costs.forEach((cost, cell) => {
    const [x, y] = middle(cell);
    if (cost) pen.fillText(shortNumber(String(cost)), x - side / 4, y - side / 4, side / 2);
  });
}

function drawRing(pen, [x, y], side) {
  pen.beginPath();
  pen.arc(x, y, Math.max(5, 0.45 * side), 0, 2 * Math.PI);
  Object.assign(pen, { strokeStyle: "#b04a00", lineWidth: 2.5 }).stroke();
}

function drawDisc(pen, [x, y], letter, paper, ink) {
  pen.beginPath();
  pen.arc(x, y, 6, 0, 2 * Math.PI);
  Object.assign(pen, { fillStyle: paper, strokeStyle: "#1b2430", lineWidth: 1 }).fill();
  pen.stroke();
  Object.assign(pen, { font: "bold 9px system-ui", fillStyle: ink }).fillText(letter, x, y + 0.5);
}
