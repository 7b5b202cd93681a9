// The card of a run's current node, which stays on screen with the controls.

function currentCard(run, step) {
  const { node } = step;
  const fact = (name, label, value) =>
    html("div", {}, html("dt", {}, label), html("dd", { class: name }, value));
  const numbers = ["f", "g", "h"].filter((field) => node[field] !== null);
  return [
    html("div", { class: "portrait" }, pictureOf(node.state)),
    html(
      "div",
      { class: "facts" },
      html(
        "dl",
        {},
        fact("number", "step", `${grouped(step.number)} of ${grouped(run.searched)}`),
        node.parent && !run.problem.moves_are_states && fact("move", "move", node.move),
      ),
      html(
        "dl",
        {},
        numbers.map((field) => fact(field, field, numberOf(node, field))),
        fact("distance", html("abbr", { title: "the true distance to a goal" }, "h*"), distanceText(node.state)),
      ),
    ),
  ];
}

// Says where the replay jumps, and where it has ended.
function gapNote(run, step) {
  const resumes = run.after(step)?.number ?? run.searched + 1;
  if (resumes === step.number + 1) return "";
  const [first, last] = [step.number + 1, resumes - 1].map(grouped);
  const gap = first === last ? `Step ${first} is` : `Steps ${first} to ${last} are`;
  const rest = run.marking ? "They are all in the file." : commandNote(run, "--steps", "gives them all");
  return `${gap} left out, to keep this page small. ${rest}`;
}

// Says how to get what the page leaves out. A run of `compare` has a command of its own.
function commandNote(run, flags, effect) {
  return run.command ? `This ${effect}: ${run.command} ${flags}` : `boardproof search with ${flags} ${effect}.`;
}
