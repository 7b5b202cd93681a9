// The overview of a board: a strip for each walk, and one for the places where they differ.

const MOST_BINS = 250;

// `strength` says how strongly a cell counts, from 0 to 1. `shade` sums up a bin of cells.
function strip(title, look, cells, strength, shade) {
  const bins = Math.min(cells, MOST_BINS);
  const bars = Array.from({ length: bins }, (_, bin) => {
    const [first, end] = [bin, bin + 1].map((edge) => Math.floor((edge * cells) / bins));
    const opacity = shade(Array.from({ length: end - first }, (_, at) => strength(first + at)));
    return opacity > 0 && svg("rect", { x: first, width: end - first, height: 1, opacity });
  });
  const box = { viewBox: `0 0 ${cells} 1`, preserveAspectRatio: "none", "aria-hidden": "true" };
  const frame = svg("rect", { class: "window", height: 1 });
  return html("div", { class: `strip ${look}` }, html("p", {}, title), svg("svg", box, bars, frame));
}

function stripsView(board) {
  const mean = (numbers) => numbers.reduce((sum, number) => sum + number) / numbers.length;
  // A single difference among thousands of cells must show, and a cluster of them more so.
  const standingOut = (numbers) => 0.55 * numbers.reduce((a, b) => Math.max(a, b)) + 0.45 * Math.sqrt(mean(numbers));
  const walkStrip = ({ name, summary, marks }) =>
    strip([html("b", {}, name), `: ${summary}`], "walk", board.cells, (cell) => Number(marks[cell] === TAKEN), mean);
  const difference = (cell) => (takenBySome(board, cell) ? 1 : visitedBySome(board, cell) ? 0.15 : 0);
  const title = [html("b", {}, "where they differ"), ": strong for an item, faint for the steps alone"];
  return [
    board.walks.map(walkStrip),
    board.walks.length > 1 && strip(title, "differences", board.cells, difference, standingOut),
    html("p", { class: "ends note" }, html("span", {}, "cell 0"), html("span", {}, `cell ${grouped(board.cells - 1)}, the start`)),
  ];
}
