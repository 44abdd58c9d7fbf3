// What the maps share. A live update replaces the SVG, so its events are heard from the document.
export const onMap = (type, handler) =>
  document.addEventListener(type, (event) => {
    const map = event.target.closest?.("#map");
    if (map) handler(event, map);
  });

// The pointer's place, in the map's own units.
export const pointOf = (event, map) => new DOMPoint(event.clientX, event.clientY).matrixTransform(map.getScreenCTM().inverse());

export const sendFrom = (map, url, values) => htmx.ajax("POST", url, { source: map, target: "#notice", values });
