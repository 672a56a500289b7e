// Puts other words in place of a page's own. With none, it puts those back.
export default async (words) => {
  window.ownWords ??= new Map();
  for (const [node, text] of window.ownWords) node.nodeValue = text;
  window.ownWords.clear();
  const nodes = [...document.querySelectorAll("[data-meaning]")].map((one) => one.getAttributeNode("data-meaning"));
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) nodes.push(walker.currentNode);
  for (const node of nodes) {
    const other = words[node.nodeValue.trim()];
    const isSizedByItsLetters = node.parentElement?.matches(".plate .name");
    if (other === undefined || other === node.nodeValue.trim() || isSizedByItsLetters) continue;
    window.ownWords.set(node, node.nodeValue);
    node.nodeValue = node.nodeValue.replace(node.nodeValue.trim(), () => other);
  }
  if (document.querySelector(".table")) for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
};
