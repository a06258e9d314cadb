/** An element of index.html. */
export function byId<Type extends HTMLElement = HTMLElement>(id: string): Type {
  return document.getElementById(id) as Type;
}

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
