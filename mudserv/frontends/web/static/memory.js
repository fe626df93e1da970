// What the page remembers. A browser that blocks site data remembers only until a reload.

/**
 * @param {"localStorage" | "sessionStorage"} name
 * @returns {Record<string, string | undefined>}
 */
function storage(name) {
  try {
    return window[name];
  } catch {
    return {};
  }
}

export const forSite = storage("localStorage");
/** So that two tabs can play two characters. */
export const forTab = storage("sessionStorage");
