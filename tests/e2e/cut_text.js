// Text that is cut off, sticks out of its box, or breaks in the middle of a word.
export default () => {
  const BOXES = "button, th, td, li, .plate, .panel, .result, .q-field__label, body";
  const problems = [];
  const range = document.createRange();
  const walker = document.createTreeWalker(document.querySelector(".dialog") ?? document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = walker.currentNode;
    const parent = text.parentElement;
    if (!text.data.trim() || parent.closest("svg, code, .unseen, .badge, .dealer") || parent.offsetWidth <= 1) continue;
    if (!parent.checkVisibility({ visibilityProperty: true })) continue;
    range.selectNodeContents(text);
    const [own, lines] = [range.getBoundingClientRect(), range.getClientRects().length];
    if (!own.width) continue;
    for (let box = parent; box !== document.documentElement; box = box.parentElement) {
      if (box.matches(".grid")) break; // which scrolls
      if (!box.matches(BOXES) && getComputedStyle(box).overflowX === "visible") continue;
      const { left, right, top, bottom } = box.getBoundingClientRect();
      const spills = box.matches("button") && (own.top < top - 2 || own.bottom > bottom + 2);
      if (own.left < left - 1 || own.right > right + 1 || spills) problems.push(`"${text.data}" is cut`);
    }
    for (const word of lines > 1 ? text.data.matchAll(/[\p{L}\d]{2,}/gu) : []) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const parts = [...range.getClientRects()].filter(({ width }) => width);
      if (parts.at(-1).top - parts[0].top > 2) problems.push(`"${word[0]}" is broken`);
    }
  }
  if (document.scrollingElement.scrollWidth > innerWidth) problems.push("the page scrolls sideways");
  return [...new Set(problems)];
};
