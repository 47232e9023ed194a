// Keeps the page in step with the computer, and sends taps. It knows no game: all that it shows arrives drawn.
"use strict";

const SILENCE_MS = 7000; // The computer sends something every three seconds.
const RETRY_MS = 1000;
const AWAY_MS = 2500; // A shorter break is not worth a word.
const SETTLE_MS = 400; // Nobody has read a button that changed this recently, and a double tap is one tap.
const TOAST_MS = 3000;
const ASLEEP = document.getElementById("why").textContent;

const byId = (id) => document.getElementById(id);
const all = (selector) => Array.from(document.querySelectorAll(selector));
const parts = {};
let tickets = {};
let pressed = null;
let news, silence, away, toastTimer;

const speech = new Speech(() => {
  byId("speak").setAttribute("aria-pressed", false);
  toast("This screen has no voice of its own. The computer can speak instead.");
});

function toast(sentence) {
  byId("toast").textContent = sentence;
  byId("toast").hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").hidden = true), TOAST_MS);
}

function offer(given) {
  const before = tickets;
  tickets = {};
  for (const name of Object.keys(given)) {
    const same = before[name] && before[name].ticket === given[name];
    tickets[name] = same ? before[name] : { ticket: given[name], since: performance.now() };
  }
  for (const button of all("[data-tap]")) button.disabled = !tickets[button.dataset.tap];
  byId("start-again").disabled = !tickets.rematch;
  if (tickets.rematch !== before.rematch) byId("sure").hidden = true;
}

function show(told) {
  const changed = Object.keys(told.parts).filter((name) => parts[name] !== told.parts[name]);
  for (const name of changed) byId(name).innerHTML = parts[name] = told.parts[name];
  const moved = changed.includes("notices") || document.body.dataset.mood !== told.mood;
  document.body.dataset.mood = told.mood;
  document.body.style.backgroundColor = told.colour;
  document.body.classList.toggle("partying", told.party);
  offer(told.tickets);
  for (const box of all(".fitted")) if (moved || changed.includes(box.id)) fit(box);
  speech.follow(told.cues);
}

function listen() {
  if (news) news.close();
  expectWithin(SILENCE_MS);
  news = new EventSource("news");
  news.onmessage = (message) => {
    expectWithin(SILENCE_MS);
    clearTimeout(away);
    away = null;
    byId("away").hidden = true;
    const told = JSON.parse(message.data);
    if (told) show(told);
  };
  news.onerror = () => {
    if (news.readyState === EventSource.CLOSED) explainRefusal();
    else byId("why").textContent = ASLEEP;
    news.close();
    outOfStep();
    expectWithin(RETRY_MS);
  };
}

function expectWithin(ms) {
  clearTimeout(silence);
  silence = setTimeout(() => {
    outOfStep();
    listen();
  }, ms);
}

function outOfStep() {
  offer({});
  away = away || setTimeout(() => (byId("away").hidden = false), AWAY_MS);
}

// An EventSource does not tell why it was refused.
function explainRefusal() {
  fetch("room")
    .then((answer) => (answer.ok ? ASLEEP : answer.text()), () => ASLEEP)
    .then((sentence) => (byId("why").textContent = sentence));
}

function ticketUnder(event) {
  const button = event.target.closest("[data-tap]");
  const offered = button && tickets[button.dataset.tap];
  return offered && performance.now() - offered.since >= SETTLE_MS ? offered.ticket : null;
}

// A tap means what was under the finger when it came down. A remote control's has no finger.
document.addEventListener("pointerdown", (event) => (pressed = { ticket: ticketUnder(event) }));
document.addEventListener("click", (event) => {
  const ticket = event.detail && pressed ? pressed.ticket : ticketUnder(event);
  pressed = null;
  if (!ticket || !event.target.closest("[data-tap]")) return;
  fetch("tap", { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify({ ticket }) })
    .then((answer) => (answer.ok ? "" : answer.text()), () => "The computer did not hear that. Tap again.")
    .then((refusal) => refusal && toast(refusal));
});

byId("start-again").onclick = () => {
  byId("sure").hidden = false;
  byId("not-sure").focus();
};
byId("not-sure").onclick = () => (byId("sure").hidden = true);
byId("speak").onclick = () => {
  speech.turn(!speech.on);
  byId("speak").setAttribute("aria-pressed", speech.on);
};
window.addEventListener("resize", () => all(".fitted").forEach(fit));
window.addEventListener("online", listen);
document.addEventListener("visibilitychange", () => document.hidden || listen());
listen();
