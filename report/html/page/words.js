// Numbers and names, for people to read.

function grouped(count) {
  return count.toLocaleString("en");
}

function counted(count, noun) {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

// Cells such as 2,1 have commas of their own.
function listed(names) {
  return names.join(names.some((name) => /^[^(]*,/.test(name)) ? "; " : ", ");
}

// A number arrives as text. Only a long fraction is shortened.
function shortNumber(text) {
  if (text.endsWith("inf")) return text.replace("inf", "∞");
  if (!text.includes(".")) return text;
  const number = Number(text);
  return String(Number(Math.abs(number) >= 1 ? number.toFixed(3) : number.toPrecision(3)));
}

// Two numbers that differ, with enough digits to show it.
function distinguished(one, other) {
  const short = [one, other].map(shortNumber);
  return short[0] === short[1] ? [one, other] : short;
}

function distanceText(state) {
  return state.distance === null ? "?" : shortNumber(state.distance);
}

const LONGEST_NAME = 32;

function isDrawing(state) {
  return Boolean(state.grid) || state.text.includes("\n");
}

function hasName(state) {
  return !isDrawing(state) && state.text.length > 0 && state.text.length <= LONGEST_NAME;
}

// A state that is a drawing, or too long, is named after the move that led to it.
function nameOf(node) {
  if (hasName(node.state)) return /^-?[\d.]+$/.test(node.state.text) ? `state ${node.state.text}` : node.state.text;
  if (!node.parent) return "the start";
  if (isLargeDrawing(node.state)) return `state\u00a0#${node.state.number}`;
  return node.state.grid ? `the board after ${node.move}` : `the state after “${node.move}”`;
}

// The same, where it must be told from nodes that came by the same move.
function fullNameOf(node) {
  const step = node.parent?.searched_at;
  return hasName(node.state) || isLargeDrawing(node.state) || !step ? nameOf(node) : `${nameOf(node)} from step ${grouped(step)}`;
}
