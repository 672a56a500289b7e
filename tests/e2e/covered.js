// The controls and the clocks that a message or a club's call lies over, or pushes off a table.
export default async (message) => {
  window.ginRummy.notify(message);
  scrollTo(0, 0);
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  const root = document.querySelector(".dialog") ?? document.body;
  const shown = (selector) =>
    [...root.querySelectorAll(selector)].filter((node) => node.checkVisibility({ visibilityProperty: true }));
  const problems = shown(".toast p").length ? [] : ["the message is not shown"];
  for (const control of shown("button, a, input, select, [role=button], [role=radio], gin-clock")) {
    const [box, name] = [control.getBoundingClientRect(), control.ariaLabel ?? control.textContent];
    if (control.closest(".table") && !control.closest(".review-body") && box.bottom > innerHeight + 1) {
      problems.push(`a message pushes ${name} away`);
    }
    for (const cover of shown(".messages > :not(:empty), .calls").filter((node) => !node.contains(control))) {
      const { left, right, top, bottom } = cover.getBoundingClientRect();
      const across = Math.min(right, box.right) - Math.max(left, box.left);
      const down = Math.min(bottom, box.bottom) - Math.max(top, box.top);
      if (Math.min(across, down) > 2) problems.push(`${cover.className} covers ${name}`);
    }
  }
  document.querySelector(".toast").replaceChildren();
  return problems;
};
