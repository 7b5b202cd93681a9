// The controls, which step through one or two runs of a problem together.

class Replay {
  constructor(section, onRest) {
    const find = (id) => section.querySelector(`#${id}`);
    const cards = section.querySelectorAll(".card");
    this.panes = Array.from(section.querySelectorAll(".pane"), (pane, at) => new Pane(cards[at], pane, this));
    Object.assign(this, { slider: find("position"), speed: find("speed"), toggle: find("toggle"), onRest });
    this.number = 1;
    this.numbers = [1];
    this.timer = null;
    find("first").addEventListener("click", () => this.jump(1));
    find("back").addEventListener("click", () => this.move(-1));
    find("step").addEventListener("click", () => this.move(1));
    find("last").addEventListener("click", () => this.jump(Infinity));
    this.toggle.addEventListener("click", () => (this.timer ? this.pause() : this.play()));
    this.slider.addEventListener("input", () => this.jump(this.numbers[this.slider.valueAsNumber - 1]));
    document.addEventListener("keydown", (event) => {
      const change = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const hasOwnArrows = event.target.closest("input, select, #play, .scroll, .tree");
      if (change && !event.altKey && !event.defaultPrevented && !hasOwnArrows) this.move(change);
    });
    window.addEventListener("resize", () => this.goTo(this.number));
  }

  load(problem, choices, number) {
    this.panes.forEach((pane, at) => {
      pane.offer(problem, at > 0);
      pane.choose(choices[at]);
    });
    this.restart(number);
  }

  // Lists the steps that either run has kept. A long run skips from its first to its solution's.
  restart(number) {
    const steps = this.panes.flatMap((pane) => pane.run?.steps ?? []);
    this.numbers = [...new Set([1, ...steps.map((step) => step.number)])].sort((a, b) => a - b);
    this.jump(number);
  }

  get isAtEnd() {
    return this.number === this.numbers.at(-1);
  }

  following(change) {
    const { numbers } = this;
    return numbers[numbers.indexOf(this.number) + change] ?? this.number;
  }

  goTo(number) {
    const { numbers } = this;
    this.number = numbers.findLast((kept) => kept <= number) ?? 1;
    this.slider.max = numbers.length;
    this.slider.value = numbers.indexOf(this.number) + 1;
    this.slider.ariaValueText = `step ${this.number}`;
    for (const pane of this.panes) pane.show(this.number);
  }

  jump(number) {
    this.pause();
    this.goTo(number);
  }

  move(change) {
    this.jump(this.following(change));
  }

  play() {
    if (this.isAtEnd) this.goTo(1);
    this.toggle.textContent = "Pause";
    this.timer = setTimeout(() => {
      this.goTo(this.following(1));
      if (!this.isAtEnd) return this.play();
      this.pause();
      this.onRest();
    }, Number(this.speed.value));
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = null;
    this.toggle.textContent = "Play";
  }
}
