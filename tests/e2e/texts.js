// Every text that a player can see or hear on this screen.
() => {
  const found = [document.title];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    if (!walker.currentNode.parentNode.closest("script, style, code, .nicegui-error-popup")) found.push(walker.currentNode.data);
  }
  for (const node of document.querySelectorAll("[aria-label], [alt]")) found.push(node.ariaLabel ?? node.alt);
  for (const node of document.querySelectorAll("[data-meaning]")) found.push(node.dataset.meaning);
  return found.map((text) => text.trim());
}
