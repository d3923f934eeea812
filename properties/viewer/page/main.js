// The page's state, and the keys that change it.
"use strict";

const $ = id => document.getElementById(id);
const distributed = trace.execution !== null, ordered = trace.serial !== null;
const state = { step: 0, turn: 0, selected: NEVER, violation: 0, player: null };

// The slider and the arrows count steps, or requests where the run is sequential.
const end = distributed ? lastStep : lastTurn;
const time = () => distributed ? state.step : state.turn;
const within = (value, last) => Math.min(Math.max(value, 0), last);
const actor = () => (distributed ? messageOf(state.step)?.to : trace.turns[state.turn].at) ?? NEVER;

function go(step, turn) {
  Object.assign(state, { step, turn });
  camera.reveal(state.selected === NEVER ? actor() : state.selected);
  draw();
}

const goToStep = step => go(within(step, lastStep), turnOf(within(step, lastStep)));
const goToTurn = turn => ordered && go(stepOf[within(turn, lastTurn)], within(turn, lastTurn));
const goTo = distributed ? goToStep : goToTurn;

function goToViolation(i) {
  const v = trace.violations[state.violation = i];
  $("claim").textContent = `Violation of ${v.claim} (${v.source})`;
  $("statement").textContent = v.statement && `Claim: ${v.statement}`;
  $("finding").textContent = `Found: ${v.message}`;
  $("claims").querySelectorAll("button").forEach((button, j) => button.ariaPressed = i === j);
  if (v.turn !== NEVER) goToTurn(v.turn); else if (distributed) goToStep(v.step); else goToTurn(lastTurn);
}

function nextViolation() {
  const v = trace.violations[state.violation];
  if (!v) return;
  const there = v.turn !== NEVER ? state.turn === v.turn : time() === (distributed ? v.step : end);
  goToViolation((state.violation + there) % trace.violations.length);
}

function goToStory(direction) {
  let step = time() + direction;
  while (distributed && step > 0 && step < lastStep && !trace.steps[step].lines) step += direction;
  goTo(step);
}

function select(v) {
  state.selected = v;
  camera.reveal(v);
  draw();
}

function selectNext(direction) {
  const nodes = [...trace.names.keys()].filter(v => camera.at(v)), i = nodes.indexOf(state.selected);
  select(nodes.at((i < 0 ? Math.min(direction, 0) : i + direction) % nodes.length));
}

function zoom(factor) {
  camera.magnify(factor, camera.at(state.selected) ?? camera.at(actor()) ?? [camera.width / 2, camera.height / 2]);
  draw();
}

function play() {
  if (state.player) {
    clearInterval(state.player);
    state.player = null;
  } else {
    if (time() === end) goTo(0);
    state.player = setInterval(() => time() < end ? goTo(time() + 1) : play(), end > 200 ? 120 : 700);
  }
  $("play").textContent = state.player ? "Pause" : "Play";
}

function toggle(target, name, key) {
  document.querySelector(`[data-key=${key}]`).ariaPressed = target.classList.toggle(name);
  resize();
}

const keys = {
  ArrowLeft: stride => goTo(time() - stride), ArrowRight: stride => goTo(time() + stride),
  ArrowUp: stride => goToTurn(state.turn - stride), ArrowDown: stride => goToTurn(state.turn + stride),
  PageUp: () => goTo(time() - 100), PageDown: () => goTo(time() + 100),
  Home: () => goTo(0), End: () => goTo(end),
  p: () => goToStory(-1), n: () => goToStory(1), v: nextViolation, " ": play,
  "[": () => selectNext(-1), "]": () => selectNext(1), Escape: () => select(NEVER),
  "+": () => zoom(1.5), "=": () => zoom(1.5), "-": () => zoom(1 / 1.5), 0: () => zoom(0),
  o: () => toggle(spacetime, "overview", "o"), w: () => toggle(document.body, "wide", "w"),
  "?": () => { $("story").textContent = (distributed ? storyOf(state.step) : trace.turns[state.turn].serial ?? []).join("\n"); $("help").showModal(); },
};

const stepRows = new Rows(spacetime.querySelector("ol"), lastStep + 1, stepRow, goToStep, draw);
const turnRows = new Rows($("order").querySelector("ol"), lastTurn + 1, turnRow, goToTurn, draw);

function draw() {
  const { step, turn, selected } = state, wide = document.body.classList.contains("wide");
  const frame = $(distributed ? "execution" : "sequential").querySelector(".frame");
  const marked = step === lastStep && turn === lastTurn ? differing : [];
  $("slider").value = time();
  $("position").textContent = `${distributed ? "Step" : "Request"} ${time()} of ${end}`;
  camera.fit(frame.clientWidth, frame.clientHeight);
  if (distributed) {
    const messages = inFlight(step);
    $("execution").querySelector("small").textContent = `after step ${step}, ${messages.length} in flight${camera.tangled ? "; too dense to draw every link" : ""}`;
    drawStage($("execution"), { film: trace.execution, time: step, actor: actor(), selected, marked, messages, domains: [] });
  }
  // Domains hold only between the requests of the serial order, so only this stage has them.
  if (ordered) {
    const domains = trace.domains.filter(d => d.from <= turn && turn < d.until);
    $("sequential").querySelector("small").textContent = `after ${turn} of ${lastTurn} requests${domains.length ? ", with domains" : ""}`;
    drawStage($("sequential"), { film: trace.serial, time: turn, actor: trace.turns[turn].at, selected, marked, messages: [], domains });
  }
  if (wide) return;
  if (distributed) drawSpacetime(stepRows, step);
  if (ordered) turnRows.draw(turn);
  if (distributed && ordered) drawTies($("ties"), stepRows, turnRows);
}

function resize() {
  stepRows.now = turnRows.now = undefined;
  stepRows.first = turnRows.first = 0;
  draw();
}

$("execution").hidden = spacetime.hidden = !distributed;
$("sequential").hidden = $("order").hidden = !ordered;
$("ties").toggleAttribute("hidden", !(distributed && ordered));
document.body.classList.toggle("sequential", !distributed);
document.body.classList.toggle("unordered", !ordered);
// The two pictures of a slender tree fit side by side.
const [columns, depth] = [0, 1].map(axis => Math.max(...trace.places.map(place => place[axis])) + 1);
document.body.classList.toggle("slender", distributed && ordered && columns <= 3 && depth <= 20 && depth >= 2 * columns);
drawLegend($("legend"));

$("slider").max = end;
$("slider").oninput = e => goTo(e.target.valueAsNumber);
for (const button of document.querySelectorAll("[data-key]")) button.onclick = () => keys[button.dataset.key](1);
for (const canvas of document.querySelectorAll("#stages canvas")) steer(canvas, select, draw);
addEventListener("resize", resize);
addEventListener("keydown", e => {
  const act = keys[e.key] ?? keys[e.key.toLowerCase()];
  if (!act || e.ctrlKey || e.metaKey || e.altKey || $("help").open || e.key === " " && e.target.matches("button")) return;
  e.preventDefault();
  act(e.shiftKey ? 10 : 1);
});

for (const [i, v] of trace.violations.entries()) {
  $("claims").append(Object.assign(element("button", "", v.claim), { title: "V", onclick: () => goToViolation(i) }));
}
if (trace.violations.length === 1) $("claims").hidden = true;
if (trace.violations.length) goToViolation(0); else goTo(0);
