const { frames: pictures, classes } = data;
const waiting = [...pictures.keys()].filter((index) => !pictures[index].answered);
const passed = [];
let brand = classes[0];
let boxes = [];
let queue = Promise.resolve();

// Keys can come faster than the answers are written, and each is for the frame that follows the last.
function inTurn(action) {
  queue = queue.then(action).then(
    () => { byId("problem").hidden = true; },
    (error) => Object.assign(byId("problem"), { hidden: false, textContent: `Not saved: ${error.message}` }));
}

async function put(name, answer) {
  const reply = await fetch(name, { method: "PUT", body: JSON.stringify(answer) });
  if (!reply.ok) throw new Error(await reply.text());
}

function drawBoxes() {
  byId("boxes").replaceChildren(...boxes.map(({ brand, box }) => {
    const node = element("div", { className: "box" }, brand);
    ["left", "top", "width", "height"].forEach((side, i) => { node.style[side] = `${100 * box[i]}%`; });
    return node;
  }));
}

function drawClasses() {
  const chosen = data.boxes ? brand : pictures[waiting[0]]?.guess;
  byId("classes").replaceChildren(...classes.map((name, i) => element("li", {}, element("button",
    { className: "plain", ariaCurrent: name === chosen ? "true" : null, onclick: () => choose(name) },
    i < 9 ? `${i + 1}  ${name}` : name))));
}

function showFrame() {
  const frame = pictures[waiting[0]];
  byId("canvas").hidden = !frame;
  byId("progress").textContent = frame
    ? `${pictures.length - waiting.length + 1} of ${pictures.length} · ${frame.source} at ${clock(frame.time)}`
    : "That was the last frame. Finish when you are ready.";
  if (frame) byId("frame").src = String(waiting[0]);
  boxes = data.boxes && frame ? [...frame.guess] : [];
  drawBoxes();
  drawClasses();
}

const answer = (valueOf) => inTurn(async () => {
  if (waiting.length === 0) return;
  const value = valueOf(pictures[waiting[0]]);
  await put(waiting[0], value);
  pictures[waiting[0]].guess = value ?? pictures[waiting[0]].guess;
  passed.push(waiting.shift());
  showFrame();
});

function choose(name) {
  if (!data.boxes) return answer(() => name);
  brand = name;
  drawClasses();
}

byId("accept").onclick = () => answer((frame) => data.boxes ? boxes : frame.guess);
byId("skip").onclick = () => answer(() => null);
byId("undo").onclick = () => inTurn(async () => {
  if (passed.length === 0) return;
  await put(passed.at(-1), null);
  waiting.unshift(passed.pop());
  showFrame();
});
byId("finish").onclick = () => inTurn(async () => {
  await put("done", null);
  byId("canvas").hidden = byId("controls").hidden = true;
  byId("progress").textContent = "Finished. You can close this page.";
});
byId("adding").onsubmit = (event) => {
  event.preventDefault();
  const name = byId("name").value.trim();
  if (!classes.includes(name)) classes.push(name);
  brand = name;
  event.target.reset();
  document.activeElement.blur();
  drawClasses();
};
addEventListener("keydown", (event) => {
  if (!isShortcut(event) || event.repeat) return;
  const button = { Enter: "accept", s: "skip", u: "undo" }[event.key];
  // Enter belongs to a button that was reached with Tab.
  if (event.key === "Enter" && event.target.matches("button")) return;
  if (button) byId(button).click();
  else if (classes[event.key - 1]) choose(classes[event.key - 1]);
});
addEventListener("pointerup", (event) => setTimeout(() => event.target.closest("button")?.blur()));

const SMALLEST_BOX = 0.004;
function pointAt(event) {
  const area = byId("frame").getBoundingClientRect();
  return [(event.clientX - area.left) / area.width, (event.clientY - area.top) / area.height]
    .map((value) => Math.min(Math.max(value, 0), 1));
}
byId("canvas").onpointerdown = (down) => {
  if (!data.boxes) return;
  const [x, y] = pointAt(down);
  const before = boxes;
  const canvas = byId("canvas");
  canvas.setPointerCapture(down.pointerId);
  canvas.onpointermove = (event) => {
    const [toX, toY] = pointAt(event);
    const box = [Math.min(x, toX), Math.min(y, toY), Math.abs(x - toX), Math.abs(y - toY)];
    boxes = brand && Math.min(box[2], box[3]) > SMALLEST_BOX ? [...before, { brand, box }] : before;
    drawBoxes();
  };
  canvas.onpointerup = () => {
    canvas.onpointermove = null;
    if (boxes === before) {
      boxes = boxes.filter(({ box }) => x < box[0] || y < box[1] || x > box[0] + box[2] || y > box[1] + box[3]);
    }
    drawBoxes();
  };
};

document.title = "Label frames";
byId("help").textContent = data.boxes
  ? "Choose or add a brand, and drag a box around each logo. Click a box to remove it."
  : "Press a class's number, or Enter for the one that is marked.";
showFrame();
