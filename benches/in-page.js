// The parts of `page.js` that run in the page. They work on the first release too.

export function installProbe() {
  const frame = () => new Promise(requestAnimationFrame);
  const isBusy = () => document.querySelector(".views.stale, progress, [aria-busy=true]");
  const tasks = [];
  const observer = new PerformanceObserver((list) => tasks.push(...list.getEntries()));
  observer.observe({ type: "longtask" });
  window.probe = {
    frame,
    isBusy,
    async settled() {
      await new Promise((resolve) => setTimeout(resolve, 100));
      while (isBusy()) await frame();
    },
    /** Since the last call. The browser reports none under 50 ms. */
    longestTask() {
      const durations = [...tasks.splice(0), ...observer.takeRecords()].map(
        (task) => task.duration,
      );
      return Math.max(0, ...durations);
    },
    press(key) {
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    },
    typeSpace() {
      const area = document.querySelector(".editor textarea");
      if (area) {
        area.value += " ";
        area.dispatchEvent(new Event("input", { bubbles: true }));
      } else {
        const view = document.querySelector(".cm-content").cmTile.view;
        view.dispatch({
          changes: { from: view.state.doc.length, insert: " " },
          userEvent: "input.type",
        });
      }
    },
  };
}

/** The milliseconds from the start of loading until a step has been drawn. */
export async function firstStep() {
  const { frame, press } = window.probe;
  while (!document.querySelector("[aria-busy=false] .account")) await frame();
  const account = () => document.querySelector(".account").textContent;
  const before = account();
  press("ArrowRight");
  while (account() === before) await frame();
  await frame();
  return performance.now();
}

/** Gives the longest task while it opens, steps and is edited. */
export async function openLink(link) {
  const { settled, longestTask, press, typeSpace } = window.probe;
  await settled();
  longestTask();
  for (const act of [() => (location.hash = link), () => press("End"), typeSpace]) {
    act();
    await settled();
  }
  await new Promise((resolve) => setTimeout(resolve, 1500));
  return longestTask();
}

/** The milliseconds from a key to its step's frame, in the mean. */
export async function timeSteps(link) {
  const STEPS = 60;
  const { frame, isBusy, settled, press } = window.probe;
  location.hash = link;
  await settled();
  const started = performance.now();
  for (let step = 0; step < STEPS; step++) {
    press("ArrowRight");
    do await frame();
    while (isBusy());
  }
  return Math.round((performance.now() - started) / STEPS);
}

export async function measureLesson(lesson) {
  const FRAME_MS = 1000 / 60;
  const PLAYED_FRAMES = 60;
  const EDITS = 3;
  const { frame, isBusy, settled, longestTask, press, typeSpace } = window.probe;
  const median = (values) => Math.round(values.sort((a, b) => a - b)[values.length >> 1]);
  const row = { frames: 0, dropped: 0, editToFrame: 0, editToRun: 0 };

  const countDrops = async (beforeFrame) => {
    let last = await frame();
    let drops = 0;
    for (let drawn = 0; drawn < PLAYED_FRAMES; drawn++) {
      beforeFrame();
      const now = await frame();
      drops += Math.max(0, Math.round((now - last) / FRAME_MS) - 1);
      last = now;
    }
    return drops;
  };
  const play = async () => {
    const button = document.querySelector(".play");
    row.dropped += await countDrops(() => button.textContent === "Play" && button.click());
    row.frames += PLAYED_FRAMES;
    if (button.textContent !== "Play") button.click();
  };
  const edit = async () => {
    const toFrame = [];
    const toRun = [];
    while (toFrame.length < EDITS) {
      await frame();
      const started = performance.now();
      typeSpace();
      await frame();
      toFrame.push(performance.now() - started);
      while (isBusy()) await frame();
      toRun.push(performance.now() - started);
      await settled();
    }
    row.editToFrame = Math.max(row.editToFrame, median(toFrame));
    row.editToRun = Math.max(row.editToRun, median(toRun));
  };

  await settled();
  longestTask();
  for (let page = 1, pages = 1; page <= pages; page++) {
    location.hash = `#lesson/${lesson}?page=${page}`;
    await settled();
    pages = Number(document.querySelector(".lesson").textContent.match(/Page \d of (\d)/)[1]);
    press("r");
    await settled();
    const slider = document.querySelector(".position");
    slider.value = slider.max >> 2;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    await settled();
    await play();
    await edit();
  }
  row.longestTask = longestTask();
  // What the machine drops by itself.
  return { ...row, droppedAtRest: await countDrops(() => {}), framesAtRest: PLAYED_FRAMES };
}
