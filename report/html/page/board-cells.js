// The cells of a board around the piece, with the walk that led there.

const BOARD = { labels: 50, narrowestCell: 41 };

function boardView(run, step, room) {
  const { values, weights, capacity } = run.problem.board;
  const way = run.wayTo(step.node);
  const here = step.node.state.cell; // Below 0 once the piece has left the board.
  const moves = new Map(way.slice(1).map((node, at) => [way[at].state.cell, node.move]));
  const taken = [...moves.keys()].filter((cell) => moves.get(cell).startsWith("take"));
  const sum = (numbers) => taken.reduce((total, cell) => total + BigInt(numbers[cell]), 0n);
  const count = Math.min(values.length, Math.max(4, Math.floor((room - BOARD.labels) / BOARD.narrowestCell)));
  const first = Math.max(0, Math.min(here - (count >> 1), values.length - count));
  const cells = Array.from({ length: count }, (_, at) => first + at);
  const fate = (cell) => (cell === here ? "here" : (moves.get(cell)?.split("-")[0] ?? ""));
  const row = (name, text) =>
    html("tr", {}, html("th", { scope: "row" }, name), cells.map((cell) => html("td", { class: fate(cell) }, text(cell))));
  const part = count < values.length ? `Cells ${first} to ${cells.at(-1)} of ${grouped(values.length)}. ` : "";
  const carried = `Taken so far: value ${sum(values)}, and weight ${sum(weights)} of ${capacity}.`;
  return html(
    "table",
    { class: "cells" },
    html("caption", {}, `${part}The piece moves left. ${carried}`),
    row("cell", String),
    row("value", (cell) => values[cell]),
    row("weight", (cell) => weights[cell]),
    row("walk", fate),
  );
}
