// Plays a game's recording on a canvas. It knows only the control codes that crawl-py writes.
"use strict";

const FONT_SIZE = 28, CELL_WIDTH = 17, CELL_HEIGHT = 34;
const PLAIN = { fg: "#bcbcbc", bg: "#000" };
const FRAMES_BETWEEN_COPIES = 500;
// A control sequence, or a letter with its combining marks and whatever is joined to it.
const TOKEN = /\x1b\[([?\d;]*)([a-zA-Z])|[^](?:\u200d[^\x1b]|[\p{M}\p{Emoji_Modifier}])*/gu;

// From 16, the 256 colours are a 6x6x6 cube. From 232 they are greys.
function numberedColour(number) {
  const level = (step) => (step ? 55 + 40 * step : 0);
  const cube = [36, 6, 1].map((size) => level(Math.floor((number - 16) / size) % 6));
  return `rgb(${number < 232 ? cube : Array(3).fill(8 + 10 * (number - 232))})`;
}

class Screen {
  constructor(width, height) {
    this.width = width;
    this.cells = Array(width * height).fill({ letter: " ", ...PLAIN });
    this.pen = PLAIN;
    this.x = this.y = 0;
  }

  copy() {
    return Object.assign(new Screen(0, 0), this, { cells: [...this.cells] });
  }

  write(text) {
    for (const [letter, parameters, code] of text.matchAll(TOKEN)) {
      const numbers = code && parameters.split(";").map(Number);
      if (!code) this.cells[this.y * this.width + this.x++] = { letter, ...this.pen };
      else if (code === "H") [this.y, this.x] = [numbers[0] - 1, numbers[1] - 1];
      else if (code === "C") this.x += numbers[0] || 1;
      else if (code === "J") this.cells.fill({ letter: " ", ...PLAIN });
      else if (code === "m") this.setPen(numbers);
    }
  }

  setPen(numbers) {
    while (numbers.length) {
      const code = numbers.shift();
      if (code === 0) this.pen = PLAIN;
      if (code === 38 || code === 48) {
        const isNumbered = numbers.shift() === 5;
        const colour = isNumbered ? numberedColour(numbers.shift()) : `rgb(${numbers.splice(0, 3)})`;
        this.pen = { ...this.pen, [code === 38 ? "fg" : "bg"]: colour };
      }
    }
  }

  // Letters go on after all the backgrounds, since a wide one covers the next cell too.
  paint(context) {
    const corner = (index) => [(index % this.width) * CELL_WIDTH, Math.floor(index / this.width) * CELL_HEIGHT];
    this.cells.forEach(({ bg }, index) => {
      context.fillStyle = bg;
      context.fillRect(...corner(index), CELL_WIDTH, CELL_HEIGHT);
    });
    this.cells.forEach(({ letter, fg }, index) => {
      const [x, y] = corner(index);
      context.fillStyle = fg;
      if (letter !== " ") context.fillText(letter, x, y + CELL_HEIGHT / 2);
    });
  }
}

class Player {
  // `frames` are an asciicast's events: seconds, "o" and text.
  constructor(element, { width, height }, frames) {
    const find = (tag) => element.querySelector(tag);
    [this.button, this.slider, this.clock, this.speed] = ["button", "input", "output", "select"].map(find);
    const canvas = Object.assign(find("canvas"), { width: width * CELL_WIDTH, height: height * CELL_HEIGHT });
    this.context = canvas.getContext("2d");
    this.context.font = `${FONT_SIZE}px ${getComputedStyle(canvas).fontFamily}`;
    this.context.textBaseline = "middle";
    this.frames = frames;
    this.last = this.slider.max = frames.length - 1;
    this.screen = new Screen(width, height);
    this.copies = []; // Of the screen before every so many frames, to go back to.
    this.shown = -1;
    this.request = null;
    this.button.onclick = canvas.onclick = () => (this.request ? this.pause() : this.play());
    this.slider.oninput = () => this.seek(Number(this.slider.value));
    this.seek(0);
    element.hidden = false;
  }

  seek(frame) {
    this.seconds = this.frames[frame][0];
    this.show(frame);
  }

  show(frame) {
    const nearest = Math.min(Math.floor(frame / FRAMES_BETWEEN_COPIES), this.copies.length - 1);
    if (frame < this.shown || nearest * FRAMES_BETWEEN_COPIES > this.shown + 1) {
      this.screen = this.copies[nearest].copy();
      this.shown = nearest * FRAMES_BETWEEN_COPIES - 1;
    }
    while (this.shown < frame) {
      if (++this.shown % FRAMES_BETWEEN_COPIES === 0) {
        this.copies[this.shown / FRAMES_BETWEEN_COPIES] ??= this.screen.copy();
      }
      this.screen.write(this.frames[this.shown][2]);
    }
    this.screen.paint(this.context);
    this.slider.value = frame;
    const minutes = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
    this.clock.value = `${minutes(this.frames[frame][0])}/${minutes(this.frames[this.last][0])}`;
  }

  play() {
    if (this.shown === this.last) this.seek(0);
    this.button.textContent = "Pause";
    let before = performance.now();
    const tick = (now) => {
      // A hidden tab gets no ticks, and must not leap ahead when it is shown again.
      this.seconds += (Math.min(now - before, 250) / 1000) * this.speed.value;
      before = now;
      let frame = this.shown;
      while (frame < this.last && this.frames[frame + 1][0] <= this.seconds) frame++;
      if (frame !== this.shown) this.show(frame);
      if (frame === this.last) this.pause();
      else this.request = requestAnimationFrame(tick);
    };
    this.request = requestAnimationFrame(tick);
  }

  pause() {
    cancelAnimationFrame(this.request);
    this.request = null;
    this.button.textContent = "Play";
  }
}

// A game's own script calls this, with its asciicast in gzip and base64.
async function showRecording(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const lines = (await new Response(stream).text()).trim().split("\n");
  const [header, ...frames] = lines.map((line) => JSON.parse(line));
  new Player(document.querySelector(".player"), header, frames);
}
