// The board page: moves a window of cells along the walks. The scripts are joined, with this last.

const find = (id) => document.getElementById(id);
const board = boardOf(await unpack(find("board").textContent));
board.cells = board.values.length;
board.digits = [...board.values, ...board.weights, String(board.cells)].reduce((most, text) => Math.max(most, text.length), 0);

const everyCell = Array.from(board.values.keys());
const items = everyCell.filter((cell) => takenBySome(board, cell));
const differences = items.length ? items : everyCell.filter((cell) => visitedBySome(board, cell));
let chosen, view;

function agreement() {
  if (board.walks.length < 2) return "";
  if (items.length) return `The walks differ on ${counted(items.length, "item")}, of ${grouped(board.cells)}.`;
  return `All walks take the same items, ${differences.length ? "but by different" : "by the same"} steps.`;
}

// The walk goes from right to left, so the next difference has a smaller number.
const nextDifference = () => differences.findLast((cell) => cell < chosen);
const lastDifference = () => differences.find((cell) => cell > chosen);

function show(cell) {
  chosen = Math.max(0, Math.min(Math.floor(cell), board.cells - 1));
  view = windowAround(board, chosen, find("cells").clientWidth);
  fill(find("cells"), cellsView(board, view, chosen));
  for (const frame of document.querySelectorAll(".window")) {
    frame.setAttribute("x", view.first);
    frame.setAttribute("width", view.count);
  }
  find("cell").value = chosen;
  find("left").disabled = view.first === 0;
  find("right").disabled = view.first + view.count === board.cells;
  find("next-difference").disabled = nextDifference() === undefined;
  find("last-difference").disabled = lastDifference() === undefined;
}

function choose(cell) {
  show(cell);
  writeAddress({ cell: chosen });
}

const middle = () => view.first + Math.floor(view.count / 2);
find("agreement").textContent = agreement();
fill(find("strips"), stripsView(board));
for (const drawing of find("strips").querySelectorAll("svg")) {
  drawing.addEventListener("click", ({ clientX }) => {
    const { left, width } = drawing.getBoundingClientRect();
    choose(((clientX - left) / width) * board.cells);
  });
}
find("left").addEventListener("click", () => choose(middle() - view.count));
find("right").addEventListener("click", () => choose(middle() + view.count));
find("next-difference").addEventListener("click", () => choose(nextDifference()));
find("last-difference").addEventListener("click", () => choose(lastDifference()));
find("cell").addEventListener("change", ({ target }) => choose(Number(target.value)));
window.addEventListener("resize", () => show(chosen));
window.addEventListener("hashchange", () => show(readAddress()?.cell ?? chosen));
show(readAddress()?.cell ?? board.cells - 1);
find("walks").ariaBusy = "false";
