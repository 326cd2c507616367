// With no connection, answers from the copies that src/pocket-store.ts keeps of the page's files.
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || request.url.endsWith(".mpk")) return;
  const kept = () => caches.match(request, { ignoreSearch: request.mode === "navigate" });
  event.respondWith(fetch(request).catch(async (error) => (await kept()) ?? Promise.reject(error)));
});
