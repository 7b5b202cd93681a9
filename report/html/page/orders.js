// How each search orders its open list, and so which of a node's numbers it uses.

// The columns of a node, each as [heading, field]. Every search can tell the cost so far, g.
function columnsOf(run) {
  const [f, g, h] = [["f", "f"], ["g", "g"], ["h", "h"]];
  if (run.marking) return run.nodes[0].g === null ? [] : [f, g, h];
  if (!run.f) return [g];
  return {
    "g + h": [f, ["= g", "g"], ["+ h", "h"]],
    "g + w h": [f, ["= g", "g"], [`+ ${run.weight} × h`, "h"]],
    h: [["f = h", "h"], g],
    g: [["f = g", "g"]],
    moves: [["f = moves", "f"], g],
  }[run.f];
}

// "f = g + h = 3 + 6 = 9", with the search's own f.
function workedF(run, node, f = shortNumber(node.f)) {
  const [g, h] = [node.g, node.h ?? "0"].map(shortNumber);
  if (run.f === "g + h") return `f = g + h = ${g} + ${h} = ${f}`;
  if (run.f === "g + w h") return `f = g + ${run.weight} × h = ${g} + ${run.weight} × ${h} = ${f}`;
  return `f = ${run.f} = ${f}`;
}

// The one number to print under a node of the tree or the map.
function keyText(run, node) {
  if (node.f !== null) return `f ${shortNumber(node.f)}`;
  return node.g === null ? "" : `g ${shortNumber(node.g)}`;
}

// A number, which says so if it is an h above the true distance.
function numberOf(node, field) {
  if (node[field] === null) return "–";
  if (field !== "h" || !node.too_high) return breakable(shortNumber(node[field]));
  return html("span", { class: "too-high", title: "h is above the true distance" }, "▲", breakable(shortNumber(node.h)));
}

// Only a number too long for its column may wrap.
function breakable(text) {
  return text.length > 9 ? html("span", { class: "long" }, text) : text;
}
