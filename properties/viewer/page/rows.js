// A list of any length, of which only the rows that fit are in the page.
"use strict";

class Rows {
  // make builds row i, and choose is told of a click on it.
  constructor(list, count, make, choose, redraw) {
    Object.assign(this, { list, count, make, choose, first: 0, rows: new Map() });
    list.onwheel = e => {
      e.preventDefault();
      const forward = e.deltaY > 0;
      if (!forward || !this.fits(count - 1)) this.first = Math.min(Math.max(this.first + (forward ? 2 : -2), 0), count - 1);
      redraw();
    };
  }

  // draw brings row now into view if it has moved, with a few rows beyond it.
  draw(now) {
    const moved = now !== this.now, next = now === this.now + 1;
    this.now = now;
    this.fill();
    if (!moved || this.fits(now)) return;
    this.first = Math.min(this.firstFor(now, next ? .4 : .7), this.firstFor(this.count - 1, 1));
    this.fill();
  }

  fits(i) {
    const row = this.rows.get(i);
    return row !== undefined && (i === this.first || row.offsetTop + row.offsetHeight <= this.list.clientHeight);
  }

  // firstFor is the first row of a window in which row i ends within a share of the height.
  firstFor(i, share) {
    this.list.replaceChildren();
    let first = i, room = this.list.clientHeight * share;
    while (first >= 0 && (room -= this.list.appendChild(this.row(first)).offsetHeight) >= 1) first--;
    return Math.min(first + 1, i);
  }

  fill() {
    const BATCH = 12; // rows between two measurements
    this.list.replaceChildren();
    this.rows.clear();
    const height = this.list.clientHeight;
    for (let i = this.first; i < this.count; i++) {
      this.rows.set(i, this.list.appendChild(this.row(i)));
      if (this.rows.size % BATCH === 0 && this.rows.get(i).offsetTop >= height) break;
    }
    for (const [i, row] of this.rows) if (row.offsetTop >= height) this.rows.delete(i);
  }

  row(i) {
    const row = this.make(i);
    row.classList.toggle("now", i === this.now);
    row.classList.toggle("later", i > this.now);
    row.onclick = () => this.choose(i);
    return row;
  }
}

// brokenAt tells the violations that were found at one time. clock is "step" or "turn".
function brokenAt(clock, time) {
  return trace.violations.filter(v => v[clock] === time).map(v => element("p", "broken", `✗ ${v.claim} (${v.source})`));
}
