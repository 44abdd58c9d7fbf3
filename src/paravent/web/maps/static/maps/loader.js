// Leaflet is fetched only once the table has a map, which a live update may bring.
let table;

function update() {
  if (!table && !document.getElementById("map-frame")) return;
  table ??= import("./table.js");
  table.then(({ showMap }) => showMap());
}

document.addEventListener("htmx:afterSwap", ({ target }) => target.id === "stage" && update());
update();
