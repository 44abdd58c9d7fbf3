// Opens the table when its notification is tapped. It handles no request, and keeps nothing.
async function open(table) {
  const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const atTable = tabs.find(({ url }) => new URL(url).pathname === table);
  return atTable ? atTable.focus() : clients.openWindow(table);
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data.table));
});
