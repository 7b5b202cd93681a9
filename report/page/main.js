// The scripts are joined into one module, with this one last.

const data = JSON.parse(document.getElementById("data").textContent);
const replay = new Replay(document.getElementById("replay"));
const game = new Game(document.getElementById("play"));
const picker = document.getElementById("puzzle");

function loadPuzzle() {
  const puzzle = data.puzzles[picker.selectedIndex];
  const start = Position.startOf(puzzle, data.nullSpaces[puzzle.size]);
  replay.load(puzzle, start);
  game.load(start);
}

for (const { index, size, presses } of data.puzzles) {
  const optimum = presses ? `optimum ${presses.length}` : "unsolvable";
  picker.append(new Option(`${index}: ${size} × ${size}, ${optimum}`));
}
picker.addEventListener("change", loadPuzzle);
loadPuzzle();
