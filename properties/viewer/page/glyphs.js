// How each sign is drawn. The stages and the legend share these.
"use strict";

const INK = "#1c2430", GREY = "#7b8696", PALE = "#ccd2db", RED = "#c0202c", GOLD = "#ffd45e";
const FONT = "Helvetica, Arial, sans-serif";
const PALETTE = ["#1f6fc4", "#c76a00", "#12876a", "#8a4cc2", "#c23f8e", "#6f7d12", "#0d86a3", "#8c5a3c"];
const DOMAINS = ["#a9dcf2", "#c4e8b0", "#e2ccf5", "#fbd9b5", "#f9cfe2", "#b5e6d8", "#dedbb0", "#c8cdf5", "#e3cbbd"], ACTOR = "#ffe48a";

function colourOf(n) {
  return n ? PALETTE[n - 1] ?? `oklch(${.48 + n % 3 * .07} .14 ${50 + n * 185.41 % 300})` : GREY;
}

function paint(c, fill, stroke, width = 1.5) {
  if (fill) { c.fillStyle = fill; c.fill(); }
  if (stroke) { c.strokeStyle = stroke; c.lineWidth = width; c.stroke(); }
}

function circle(c, x, y, r, fill, stroke, width) {
  c.beginPath();
  c.arc(x, y, r, 0, 2 * Math.PI);
  paint(c, fill, stroke, width);
}

// write centres text on a point. A halo keeps it legible over lines.
function write(c, text, x, y, size, colour, { weight = "bold", halo = false, align = "center" } = {}) {
  Object.assign(c, { font: `${weight} ${size}px ${FONT}`, textAlign: align, textBaseline: "middle", fillStyle: colour });
  if (halo) { c.strokeStyle = "white"; c.lineWidth = 3; c.strokeText(text, x, y + size / 16); }
  c.fillText(text, x, y + size / 16);
}

const onNode = sign => ["fill", "ring", "double", "faded"].includes(sign.glyph);
const alongLink = sign => ["arrow", "branch", "dotted"].includes(sign.glyph);

function drawNode(c, x, y, r, signs, name, removed) {
  const has = glyph => signs.find(s => s.glyph === glyph), fill = has("fill"), ring = has("ring");
  const ink = removed || has("faded") ? "#a3acb9" : INK, line = Math.min(r / 7 + .3, 2);
  if (ring) circle(c, x, y, r * 1.3 + 1.5, colourOf(ring.colour));
  if (removed) c.setLineDash([r / 3, r / 4]);
  circle(c, x, y, r, fill ? colourOf(fill.colour) : has("faded") ? "#eef0f4" : "white", ink, line);
  c.setLineDash([]);
  if (has("double")) circle(c, x, y, r * .8, null, fill ? "white" : ink, line * .8);
  if (name) write(c, name, x, y, name.length > 2 ? r * 2.8 / name.length : Math.max(r * 1.05, 10), fill ? "white" : removed ? GREY : INK);
}

function drawDifference(c, x, y, r) {
  c.setLineDash([5, 3]);
  circle(c, x, y, r, "#fdecec", RED, 2);
  c.setLineDash([]);
}

// chipWidth is the room that drawChip takes for a sign of radius r. Small chips have no text.
function chipWidth(sign, r) {
  const letters = r >= 6 ? sign.text?.length ?? 0 : 0;
  return sign.glyph === "caption" ? (letters + 1) * r * .56 : Math.max(2 * r, r * (letters * .68 + .6));
}

function drawChip(c, x, y, r, sign) {
  const w = chipWidth(sign, r), colour = colourOf(sign.colour), line = Math.min(r / 5, 2);
  const text = (ink, options) => r >= 6 && sign.text && write(c, sign.text, x, y, r * 1.2, ink, options);
  const box = corner => { c.beginPath(); c.roundRect(x - w / 2, y - r, w, 2 * r, corner); };
  switch (sign.glyph) {
    case "caption": return text("#566171", { weight: "normal", halo: true });
    case "box": box(r / 5); paint(c, sign.colour ? colour : GOLD, INK, line * .7); return text(sign.colour ? "white" : INK);
    case "coin": box(r); paint(c, GOLD, INK, line * .7); return text(INK);
    case "wait": box(r / 2); paint(c, "white", sign.colour ? colour : RED, line); return text(sign.colour ? colour : RED);
    case "stop":
      circle(c, x, y, r, RED);
      c.fillStyle = "white";
      return c.fillRect(x - r * .62, y - r * .2, r * 1.24, r * .4);
    case "star":
      c.beginPath();
      for (let i = 0; i < 10; i++) {
        const reach = Math.max(r, 7) * (i % 2 ? .55 : 1.25), angle = i * Math.PI / 5;
        c.lineTo(x + reach * Math.sin(angle), y - reach * Math.cos(angle));
      }
      c.closePath();
      return paint(c, GOLD, INK, 1);
    default: box(r); paint(c, colour, "white", line * .6); return text("white");
  }
}

function follow(c, way, from, to) {
  for (const t of [from, ...way.corners.filter(t => from < t && t < to), to]) c.lineTo(...way(t));
}

// drawLink joins two nodes of radius r.
function drawLink(c, way, r, sign) {
  const margin = Math.min(r / way.span, .45), bold = sign.glyph === "branch", dotted = sign.glyph === "dotted";
  const colour = sign.colour ? colourOf(sign.colour) : bold ? INK : GREY, width = Math.min(r / 8 + .4, 1.8) * (bold ? 2 : 1);
  const head = dotted || r < 3 ? 0 : Math.min(3 + r / 4 + width, way.span / 4);
  c.beginPath();
  follow(c, way, margin, 1 - margin - head / 2 / way.span);
  if (dotted) { paint(c, null, "white", width + 1); c.setLineDash([2, 4]); }
  paint(c, null, colour, width);
  c.setLineDash([]);
  if (!head) return;
  const [x, y] = way(1 - margin), [bx, by] = way(1 - margin - head / way.span), dx = (x - bx) / 2, dy = (y - by) / 2;
  c.beginPath();
  c.moveTo(x, y); c.lineTo(bx + dy, by - dx); c.lineTo(bx - dy, by + dx);
  paint(c, colour);
}

// sharpen sizes a canvas for the screen's pixels, and clears it.
function sharpen(canvas, width, height) {
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const c = canvas.getContext("2d");
  c.scale(devicePixelRatio, devicePixelRatio);
  c.lineJoin = "round";
  return c;
}

// drawLegend lists the signs that occur in this run, each once.
function drawLegend(list) {
  const entry = (meaning, draw) => {
    const canvas = element("canvas");
    draw(sharpen(canvas, 28, 24));
    list.append(element("li", "", canvas, meaning));
  };
  const signs = new Map();
  for (const sign of [...(trace.views ?? []).flatMap(view => view.signs ?? []), ...trace.signs]) {
    if (sign.meaning && !signs.has(sign.meaning)) signs.set(sign.meaning, sign);
  }
  for (const [meaning, sign] of signs) entry(meaning, c => {
    if (onNode(sign)) drawNode(c, 14, 12, 8, [sign]);
    else if (alongLink(sign)) drawLink(c, polyline([[-8, 12], [36, 12]]), 10, sign);
    else drawChip(c, 14, 12, sign.glyph === "caption" ? 11 : 8, sign);
  });
  const film = trace.execution ?? trace.serial, end = trace.execution ? lastStep : lastTurn;
  if (trace.names.some((_, v) => viewAt(film, v, end).absent && wasThere(film, v, end))) {
    entry("removed", c => drawNode(c, 14, 12, 8, [], "", true));
  }
  entry("acts now", c => circle(c, 14, 12, 10, ACTOR));
  if (differing.length) entry("ends differently", c => drawDifference(c, 14, 12, 10));
  for (const level of [...new Set(trace.domains.map(d => d.level))].sort((a, b) => a - b)) {
    entry(`level-${level} domain`, c => { c.roundRect(1, 5, 26, 14, 7); paint(c, DOMAINS[level % DOMAINS.length]); });
  }
}
