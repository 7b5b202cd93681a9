// Loads the chosen problem into the replay and the game. The scripts are joined, with this last.

const section = document.getElementById("replay");
const picker = document.getElementById("puzzle");
const replay = new Replay(section, remember);
const game = document.getElementById("play") && new Game(document.getElementById("play"));

// The runs are chosen by their numbers, or by their `names` in the problem that was on show.
async function load({ run, beside, step = 1, names }) {
  const key = picker.value;
  section.ariaBusy = "true";
  const problem = await unpack(document.getElementById(`problem-${key}`).textContent);
  if (key !== picker.value) return; // The reader has chosen another meanwhile.
  problem.states = rowsOf(problem.states).map((state, at) => ({ ...state, number: at + 1, grid: problem.game?.size, goalTiles: problem.goal_tiles }));
  problem.board &&= boardOf(problem.board);
  const count = problem.runs.length;
  if (names) [run, beside] = names.map((name) => [...problem.runs, { name: "nothing" }].findIndex((one) => one.name === name));
  const [usual, usualBeside] = problem.opening ?? usualRuns(problem.runs);
  replay.load(problem, [run >= 0 && run < count ? run : usual, beside >= 0 && beside <= count ? beside : usualBeside], step);
  game?.load(Position.startOf(problem.game));
  document.getElementById("problem-note").textContent = problem.note ?? "";
  section.ariaBusy = "false";
}

// The last two runs that have steps to show. A lone run has "nothing" beside it.
function usualRuns(runs) {
  const [run = runs.length - 1, beside = runs.length] = [...runs.keys()].filter((at) => runs[at].steps.length).reverse();
  return [run, beside];
}

function place() {
  const [run, beside] = replay.panes.map((pane) => pane.select.selectedIndex);
  return { puzzle: picker.value, run, beside, step: replay.number };
}

function remember() {
  if (section.ariaBusy === "false") writeAddress(place());
}

async function follow(address) {
  picker.value = address.puzzle;
  if (picker.selectedIndex < 0) picker.selectedIndex = 0;
  await load(address);
  section.scrollIntoView();
}

picker.addEventListener("change", () => {
  const names = replay.panes.map((pane) => pane.select.value);
  load({ names }).then(remember);
});
// Browsers limit how often an address may change, so it is written when an action ends.
for (const ending of ["click", "change"]) section.addEventListener(ending, remember);
document.addEventListener("keyup", (event) => {
  if (section.contains(event.target) || (event.key.startsWith("Arrow") && replay.number > 1)) remember();
});
window.addEventListener("hashchange", () => {
  const link = findingLinks()[history.state?.finding];
  if (link) link.focus();
  else if (readAddress()) follow(readAddress());
  else remember();
});
// Two findings may share a line, so a link cannot wait for the address to change. Back returns to it.
findingLinks().forEach((link, finding) =>
  link.addEventListener("click", async (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.replaceState({ finding }, "", "#findings");
    history.pushState(null, "", link.hash);
    await follow(readAddress());
    section.querySelector(".why").focus({ preventScroll: true });
  }),
);
if (readAddress()) follow(readAddress());
else load({});
