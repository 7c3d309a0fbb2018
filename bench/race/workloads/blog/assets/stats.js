{
  const visitor = localStorage.getItem("visitor") ?? crypto.randomUUID();
  localStorage.setItem("visitor", visitor);

  const send = (event) =>
    navigator.sendBeacon("/stats/collect", JSON.stringify({ ...event, visitor, referrer: document.referrer }));

  window.statsQueue.forEach(send);
  window.statsQueue = { push: send };
}
