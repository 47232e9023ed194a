// Scales a box's content, which is drawn in em, to the largest size that fits: one layout serves every screen.
"use strict";

const SMALLEST_PX = 5;
const HALVINGS = 8;

function fit(box) {
  const content = box.querySelector(".content");
  if (!content) return;
  let fits = SMALLEST_PX;
  let spills = Math.max(SMALLEST_PX, Math.min(box.clientWidth / 11, box.clientHeight / 7));
  box.classList.add("measuring");
  for (let round = 0; round < HALVINGS; round++) {
    const size = (fits + spills) / 2;
    box.style.fontSize = size + "px";
    if (content.offsetHeight <= box.clientHeight && content.scrollWidth <= box.clientWidth + 1) fits = size;
    else spills = size;
  }
  box.style.fontSize = fits + "px";
  box.classList.remove("measuring");
}
