// Posts the back camera's pictures, one at a time. Each is taken only once the last has arrived, so a slow network
// costs frames and adds no delay.
"use strict";

const FRAME_MS = 66; // The referee looks at most 12 times a second.
const LONGEST_SIDE_PX = 1920;
const QUALITY = { best: 0.85, worst: 0.5, step: 0.05 };
const SLOW_MS = 140; // A picture that takes longer to arrive makes the next ones smaller.
const GIVE_UP_MS = 3000;
const RETRY_MS = 500;
const AIMING_MS = 120000; // Then the screen dims and the computer stops examining, until the next touch.

const byId = (id) => document.getElementById(id);
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
const video = document.querySelector("video");
const canvas = document.createElement("canvas");
// The same after a reload, so that the computer does not take it for a second phone.
const phone = (sessionStorage.phone = sessionStorage.phone || Math.random().toString(36).slice(2));
let track = null;
let refused = false;
let quality = QUALITY.best;
let aimUntil = 0;
let wakeLock = null;
let arrivals = [];
let told = "";

function tell(state, headline, changes) {
  const news = JSON.stringify([state, headline, changes]);
  if (news === told) return;
  told = news;
  byId("advice").dataset.state = state;
  byId("headline").textContent = headline;
  byId("changes").replaceChildren(...changes.map((text) => Object.assign(document.createElement("li"), { textContent: text })));
}

function stuck(headline, cure) {
  tell("stuck", headline, [cure]);
  arrivals = [];
  byId("rate").textContent = "";
  document.body.classList.remove("resting");
}

function aim() {
  aimUntil = performance.now() + AIMING_MS;
  document.body.classList.remove("resting");
}

async function keepAwake() {
  if (wakeLock && !wakeLock.released) return;
  try {
    wakeLock = await navigator.wakeLock.request("screen");
  } catch (error) {
    wakeLock = null;
  }
  byId("awake").hidden = wakeLock !== null;
}

async function openCamera() {
  const lens = localStorage.lens ? { deviceId: { exact: localStorage.lens } } : { facingMode: "environment" };
  try {
    video.srcObject = await navigator.mediaDevices.getUserMedia({
      video: { ...lens, width: { ideal: 1920 }, height: { ideal: 1080 }, frameRate: { ideal: 30 } },
    });
  } catch (error) {
    refused = error.name === "NotAllowedError" || !navigator.mediaDevices;
    byId("retry").hidden = !refused;
    if (refused) stuck("The camera is not allowed", "Allow it in this page's settings, beside the address, and try again.");
    else stuck("The camera does not start", "Close any other app that uses it.");
    if (/Overconstrained|NotFound/.test(error.name)) localStorage.removeItem("lens");
    return sleep(RETRY_MS);
  }
  track = video.srcObject.getVideoTracks()[0];
  byId("lens").hidden = (await lenses()).length < 2;
  tell("aiming", "Point it at the table", ["From above, with every seat card in view."]);
  aim();
  keepAwake();
}

async function lenses() {
  const devices = await navigator.mediaDevices.enumerateDevices();
  return devices.filter((device) => device.kind === "videoinput").map((device) => device.deviceId);
}

// False when the camera has stopped, as it does in a locked phone. Its last picture must not pass for the table.
function freshFrame() {
  if (video.paused) video.play().catch(() => {});
  if (!video.requestVideoFrameCallback) return sleep(0).then(() => !track.muted && video.videoWidth > 0);
  return new Promise((answer) => {
    const asked = video.requestVideoFrameCallback(() => answer(!track.muted));
    setTimeout(() => {
      video.cancelVideoFrameCallback(asked);
      answer(false);
    }, RETRY_MS);
  });
}

function takePicture() {
  const scale = Math.min(1, LONGEST_SIDE_PX / Math.max(video.videoWidth, video.videoHeight));
  const [width, height] = [Math.round(video.videoWidth * scale), Math.round(video.videoHeight * scale)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d", { alpha: false }).drawImage(video, 0, 0, width, height);
  // Chromium leaves toBlob for when it is idle, which can take seconds beside a playing video.
  const letters = atob(canvas.toDataURL("image/jpeg", quality).split(",")[1]);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < letters.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

async function post(picture) {
  const began = performance.now();
  const aiming = began < aimUntil;
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), GIVE_UP_MS);
  try {
    const answer = await fetch(`picture?phone=${phone}${aiming ? "&aiming" : ""}`, {
      method: "POST",
      headers: { "Content-Type": "image/jpeg" },
      body: new Blob([picture]),
      signal: patience.signal,
    });
    if (!answer.ok) {
      stuck("Not filming", await answer.text());
      return false;
    }
    arrived(await answer.json(), aiming);
    return true;
  } catch (error) {
    stuck("Waiting for the computer", "Start a game or a check there, on the same Wi-Fi. If one is running, reload this page.");
    return false;
  } finally {
    clearTimeout(timer);
    const change = performance.now() - began > SLOW_MS ? -QUALITY.step : QUALITY.step / 5;
    quality = Math.min(QUALITY.best, Math.max(QUALITY.worst, quality + change));
  }
}

function arrived(advice, aiming) {
  if (advice) tell(advice.ready ? "ready" : "aiming", advice.headline, advice.changes);
  else if (!arrivals.length) tell("aiming", "Filming", []);
  arrivals = [...arrivals.slice(-19), performance.now()];
  const span = (arrivals[arrivals.length - 1] - arrivals[0]) / 1000;
  if (span) byId("rate").textContent = `${Math.round((arrivals.length - 1) / span)} pictures a second`;
  document.body.classList.toggle("resting", !aiming);
}

async function film() {
  let due = 0;
  for (;;) {
    try {
      if (refused || document.hidden) await sleep(RETRY_MS);
      else if (!track || track.readyState === "ended") await openCamera();
      else if (await freshFrame()) {
        due = Math.max(due, performance.now() - FRAME_MS / 2) + FRAME_MS;
        await sleep((await post(takePicture())) ? due - performance.now() : RETRY_MS);
      }
    } catch (error) {
      await sleep(RETRY_MS); // A camera that stops in mid-picture is opened again in the next round.
    }
  }
}

byId("retry").onclick = () => location.reload();
byId("lens").onclick = async () => {
  const all = await lenses();
  localStorage.lens = all[(all.indexOf(track.getSettings().deviceId) + 1) % all.length];
  track.stop();
};
document.addEventListener("click", () => {
  aim();
  keepAwake();
});
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  // A phone may come back from its lock with a camera that looks alive and sends nothing.
  if (track) track.stop();
  keepAwake();
});
film();
