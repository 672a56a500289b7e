// The page's own address, which keeps a place for a reload, for Back, and for sharing.

/** @param {Record<string, string>} parameters an empty one is removed */
export function setQuery(parameters) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(parameters)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  if (url.href !== location.href) history.replaceState(null, "", url);
}
