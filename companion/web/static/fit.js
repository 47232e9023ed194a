// Makes things fill their boxes, so that one layout serves every screen.
"use strict";

const SMALLEST_PX = 5;
const CLOSE_ENOUGH = 1.04; // Lowering it fills a box more exactly, and takes more layouts.
const MOST_ZOOM = 2.5; // The pictures are small files.
const AROUND_FOCUS = 1.25;

// Gives a box's content, which is drawn in em, the largest size that fits. Most moves leave that as it was.
function fit(box) {
  box.querySelectorAll("img").forEach(zoom);
  const content = box.querySelector(".content");
  if (!content) return;
  let fits = SMALLEST_PX;
  let spills = Math.max(SMALLEST_PX, Math.min(box.clientWidth / 11, box.clientHeight / 7));
  const last = parseFloat(box.style.fontSize);
  const guesses = [last, last * CLOSE_ENOUGH];
  box.classList.add("measuring");
  while (spills > fits * CLOSE_ENOUGH) {
    const size = guesses.find((guess) => fits < guess && guess < spills) || Math.sqrt(fits * spills);
    box.style.fontSize = size + "px";
    if (content.offsetHeight <= box.clientHeight && content.scrollWidth <= box.clientWidth + 1) fits = size;
    else spills = size;
  }
  box.style.fontSize = fits + "px";
  box.classList.remove("measuring");
}

// Brings the marked cards of a foul's picture to the middle of its frame.
function zoom(picture) {
  picture.onload = () => zoom(picture);
  if (!picture.naturalWidth) return;
  const [left, top, right, bottom] = picture.dataset.focus.split(" ").map(Number);
  const room = picture.parentElement;
  const [across, down] = [room.clientWidth / picture.naturalWidth, room.clientHeight / picture.naturalHeight];
  const closest = Math.min(across / (right - left), down / (bottom - top)) / AROUND_FOCUS;
  const whole = Math.min(across, down);
  const scale = Math.max(whole, Math.min(closest, whole * MOST_ZOOM));
  const offset = (spare, wanted) => (spare > 0 ? spare / 2 : Math.min(0, Math.max(spare, wanted))) + "px";
  const [width, height] = [picture.naturalWidth * scale, picture.naturalHeight * scale];
  picture.style.width = width + "px";
  picture.style.left = offset(room.clientWidth - width, (room.clientWidth - (left + right) * width) / 2);
  picture.style.top = offset(room.clientHeight - height, (room.clientHeight - (top + bottom) * height) / 2);
}
