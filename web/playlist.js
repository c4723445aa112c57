const video = byId("video");
let current = -1;

function open(index, play) {
  buttons[current]?.removeAttribute("aria-current");
  buttons[index].setAttribute("aria-current", "true");
  if (data[index].url !== data[current]?.url) {
    byId("unplayable").hidden = true;
    video.src = `./${data[index].url}`;
  }
  current = index;
  video.currentTime = data[index].start;
  // A play that the next entry cuts short is no fault, and `onerror` reports the rest.
  if (play) video.play().catch(() => {});
}

const buttons = data.map((entry, index) => element("button", { className: "plain", onclick: () => open(index, true) },
  entry.title, element("small", {}, `${entry.recording} · ${timesOf(entry)}`)));
byId("entries").append(...buttons.map((button) => element("li", {}, button)));
document.title = "Playlist";
byId("count").textContent =
  `${counted(data.length, "moment")} · ${clock(data.reduce((sum, entry) => sum + entry.end - entry.start, 0))}`;
video.onerror = () => { byId("unplayable").hidden = false; };
video.ontimeupdate = () => {
  if (!video.ended && (video.paused || video.currentTime < data[current].end)) return;
  if (current + 1 < data.length) open(current + 1, true);
  else video.pause();
};
open(0, false);
