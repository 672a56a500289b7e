// What is out of sight, too small, or on top of something else, given the insets of a notch.
([top, right, bottom, left]) => {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((node) =>
    node.checkVisibility({ visibilityProperty: true }) && !node.closest(".review-body") && node.offsetHeight > 1);
  const name = (node) => node.closest(".card")?.dataset.card ?? node.ariaLabel ?? node.dataset.action ?? node.className;
  const problems = [];
  const parts = shown(".table :is(button, .plate, .notice p, .zone .paper, .news, .status, .chances, .result, .why, .deadwood, .dealer, .score, .terms > *, .review, .discards span)");
  for (const part of parts) {
    const box = part.getBoundingClientRect();
    if (box.left < left - 1 || box.top < top - 1 || box.right > innerWidth - right + 1 || box.bottom > innerHeight - bottom + 1) problems.push(`${name(part)} is cut off`);
    if (part.matches("button:not([data-mode=review] .pile)") && Math.min(box.width, box.height) < 43.9) problems.push(`${name(part)} is small`);
    if (part.matches(".q-btn:not(.icon)") && part.querySelector(".block").offsetWidth > box.width) problems.push(`${name(part)} overflows`);
    for (const other of parts) {
      const them = other.getBoundingClientRect();
      const overlap = Math.min(Math.min(box.right, them.right) - Math.max(box.left, them.left), Math.min(box.bottom, them.bottom) - Math.max(box.top, them.top));
      const meant = part.contains(other) || other.contains(part) || [part, other].some((node) => node.matches(".reveal")) || (part.matches(".paper") && part.closest(".zone") === other.closest(".zone"));
      if (overlap > 2 && !meant) problems.push(`${name(part)} covers ${name(other)}`);
    }
  }
  for (const card of shown(".zone [data-card]")) {
    const index = [...card.querySelectorAll("text")].find((text) => text.getBoundingClientRect().width).getBoundingClientRect();
    if (index.height < (card.matches("[data-mode=play] .near *") ? 24 : 14)) problems.push(`${name(card)} is unreadable`);
    if (document.elementFromPoint(index.right - 2, index.top + index.height / 2)?.closest(".card") !== card) problems.push(`${name(card)} is hidden`);
  }
  const page = document.scrollingElement;
  if (page.scrollHeight > innerHeight || page.scrollWidth > innerWidth) problems.push("the page scrolls");
  return problems;
}
