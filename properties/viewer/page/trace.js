// The recorded run, and the questions that the page asks of it.
"use strict";

const trace = JSON.parse(document.getElementById("trace").textContent);
for (const list of ["violations", "edges", "messages", "turns", "domains", "signs"]) trace[list] ??= [];

const NEVER = -1, ENVIRONMENT = -1;
const lastStep = trace.steps.length - 1, lastTurn = trace.turns.length - 1;

// latest is the index of the last of count items whose time is not after now, or -1.
function latest(count, timeOf, now) {
  let low = 0, high = count;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (timeOf(middle) <= now) low = middle + 1; else high = middle;
  }
  return low - 1;
}

function valueAt(history, now) {
  return history?.[latest(history.length, i => history[i][0], now)]?.[1] ?? NEVER;
}

function viewAt(film, v, now) {
  return trace.views[valueAt(film.nodes[v], now)] ?? { absent: true };
}

function* linksAt(film, v, now) {
  for (const peer in film.links[v]) {
    const sign = trace.signs[valueAt(film.links[v][peer], now)];
    if (sign) yield [Number(peer), sign];
  }
}

// wasThere tells a removed node from one that is yet to come.
function wasThere(film, v, now) {
  return (film.nodes[v] ?? []).some(([time, view]) => time <= now && !trace.views[view].absent);
}

function messageOf(step) {
  return trace.messages[trace.steps[step].message];
}

function inFlight(now) {
  return trace.messages.filter(m => m.from !== ENVIRONMENT && m.sent <= now && (m.delivered > now || m.delivered === NEVER));
}

// stepOf[k] is the first step by which the first k requests of the serial order are all answered.
const stepOf = [];
for (const turn of trace.turns) stepOf.push(Math.max(turn.step, stepOf.at(-1) ?? 0));

function turnOf(step) {
  return Math.max(latest(stepOf.length, k => stepOf[k], step), 0);
}

// differing lists the nodes that a failed execution leaves otherwise than its serial order does.
const differing = !trace.violations.length || !trace.execution || !trace.serial ? [] : [...trace.names.keys()].filter(v => {
  const drawn = (film, end) => JSON.stringify([viewAt(film, v, end).signs, [...linksAt(film, v, end)]]);
  return drawn(trace.execution, lastStep) !== drawn(trace.serial, lastTurn);
});

// Text enters the page through here alone, and so stays text.
function element(tag, className, ...children) {
  const e = document.createElement(tag);
  if (className) e.className = className;
  e.append(...children);
  return e;
}

function shape(tag, attributes, ...children) {
  const e = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const name in attributes) e.setAttribute(name, attributes[name]);
  e.append(...children);
  return e;
}

function clip(text, length) {
  const letters = [...text];
  return letters.length > length ? letters.slice(0, length - 1).join("") + "…" : text;
}
