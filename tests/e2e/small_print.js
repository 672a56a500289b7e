// What matters most on a screen and is small all the same, or smaller than a lesser line. For the largest print.
export default () => {
  const LEAST = 17; // pixels. The normal print has 16
  const RANKS = [
    // What matters, and what must not be larger.
    [".headline", ".detail"],
    [".detail", ".caption p, .why, .deadwood"],
    ['.table:not([data-mode="over"]) .status', ".news, .why, .notice p, .terms"],
    [".sheet.scores td", "p, th"],
    [".q-field__label", ".small"],
  ];
  const root = document.querySelector(".dialog") ?? document.body;
  const sizes = (selector) =>
    [...root.querySelectorAll(selector)]
      .filter((node) => node.textContent && node.checkVisibility({ visibilityProperty: true }))
      .map(
        (node) =>
          Number.parseFloat(getComputedStyle(node).fontSize) * (node.getBoundingClientRect().width / node.offsetWidth),
      );
  return RANKS.flatMap(([main, lesser]) => {
    const size = Math.min(...sizes(main));
    if (size < LEAST) return [`${main} has ${size.toFixed(1)} pixels`];
    return size < Math.max(...sizes(lesser)) - 1 ? [`${main} is smaller than ${lesser}`] : [];
  });
};
