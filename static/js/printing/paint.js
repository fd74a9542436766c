// Paints a part of the page on a canvas. The browser has laid it out, and shapes its letters and
// emoji, so the result is what this device shows. It knows only what our printed pages use.

const pictures = new Map();
const sprites = new Map();

function remembered(store, url, load) {
  if (!store.has(url)) store.set(url, load());
  return store.get(url);
}

const picture = (url) =>
  remembered(pictures, url, () => {
    const image = Object.assign(new Image(), { src: url });
    return image.decode().then(() => image, () => null);
  });

// What a `use` shows is hidden from scripts, so a copy takes its place.
export async function unfold(root) {
  for (let use; (use = root.querySelector("use")); ) {
    const [url, id] = use.getAttribute("href").split("#");
    const text = () => fetch(url).then((answer) => answer.text());
    const sprite = await remembered(sprites, url, async () => new DOMParser().parseFromString(await text(), "image/svg+xml"));
    const source = sprite.getElementById(id);
    const [outer, inner] = ["g", source.nodeName === "symbol" ? "svg" : "g"].map((name) => document.createElementNS(use.namespaceURI, name));
    for (const { name, value } of use.attributes) (/^(x|y|width|height)$/.test(name) ? inner : outer).setAttribute(name, value);
    if (inner.nodeName === "svg") for (const { name, value } of source.attributes) inner.setAttribute(name, value);
    else inner.setAttribute("transform", `translate(${use.x.baseVal.value} ${use.y.baseVal.value})`);
    inner.append(...(inner.nodeName === "svg" ? source.cloneNode(true).childNodes : [source.cloneNode(true)]));
    inner.querySelectorAll("use[href^='#']").forEach((each) => each.setAttribute("href", url + each.getAttribute("href")));
    outer.append(inner);
    use.replaceWith(outer);
  }
}

function outline(element) {
  const { x, y, width, height } = element.getBBox();
  const points = element.getAttribute("points");
  const path = new Path2D(element.getAttribute("d") ?? (points && `M${points}${element.nodeName === "polygon" ? "z" : ""}`) ?? "");
  if (element.matches("circle, ellipse")) path.ellipse(x + width / 2, y + height / 2, width / 2, height / 2, 0, 0, 2 * Math.PI);
  if (element.matches("rect")) rounded(path, x, y, width, height, element.rx.baseVal.value);
  return path;
}

const rounded = (path, x, y, width, height, radius) => (path.roundRect ?? path.rect).call(path, x, y, width, height, radius);
const fontOf = (style) => `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;

async function drawPicture(pen, url, { x, y, width, height }) {
  const image = await picture(url);
  if (!image) return;
  const scale = Math.min(width / image.naturalWidth, height / image.naturalHeight);
  const [wide, high] = [scale * image.naturalWidth, scale * image.naturalHeight];
  pen.drawImage(image, x + (width - wide) / 2, y + (height - high) / 2, wide, high);
}

async function paintShape(pen, element, style) {
  const { a, b, c, d, e, f } = element.getScreenCTM();
  pen.transform(a, b, c, d, e, f);
  pen.fillStyle = style.fill;
  if (element.matches("image")) return drawPicture(pen, element.getAttribute("href"), element.getBBox());
  if (element.matches("text")) {
    Object.assign(pen, { font: fontOf(style), direction: style.direction, textAlign: style.textAnchor.replace("middle", "center") });
    return pen.fillText(element.textContent, Number(element.getAttribute("x")), Number(element.getAttribute("y")));
  }
  const path = outline(element);
  if (style.fill !== "none") pen.fill(path, style.fillRule);
  if (style.stroke === "none") return;
  const lineWidth = parseFloat(style.strokeWidth);
  Object.assign(pen, { strokeStyle: style.stroke, lineWidth, lineCap: style.strokeLinecap, lineJoin: style.strokeLinejoin });
  pen.setLineDash(style.strokeDasharray.match(/[\d.]+/g)?.map(Number) ?? []);
  pen.stroke(path);
}

function clipToViewport(pen, svg) {
  const path = new Path2D();
  const box = new Path2D();
  box.rect(...[svg.x, svg.y, svg.width, svg.height].map((each) => each.baseVal.value));
  const { a, b, c, d, e, f } = svg.parentNode.getScreenCTM();
  path.addPath(box, { a, b, c, d, e, f });
  pen.clip(path);
}

function paintBorder(pen, element, style) {
  if (!parseFloat(style.borderTopWidth)) return;
  const { x, y, width, height } = element.getBoundingClientRect();
  const path = new Path2D();
  rounded(path, x, y, width, height, parseFloat(style.borderTopLeftRadius));
  Object.assign(pen, { strokeStyle: style.borderTopColor, lineWidth: 0.7 });
  pen.setLineDash(style.borderTopStyle === "dashed" ? [3, 3] : []);
  pen.stroke(path);
}

// The browser has broken the text into lines, which are found by where each character lies.
function paintText(pen, node, style) {
  const lines = [];
  const range = document.createRange();
  for (const { 0: character, index } of node.data.matchAll(/\s+|[^]/gu)) {
    range.setStart(node, index);
    range.setEnd(node, index + character.length);
    const { left, top, width, height } = range.getBoundingClientRect();
    const last = lines[lines.length - 1];
    if (last && (!width || Math.abs(last.top - top) < height / 2)) {
      last.text += character.trim() || " ";
      if (width) last.left = Math.min(last.left, left);
    } else if (character.trim() && width) lines.push({ text: character, left, top, height });
  }
  Object.assign(pen, { font: fontOf(style), fillStyle: style.color, direction: style.direction, textAlign: "left" });
  const { fontBoundingBoxAscent: above, fontBoundingBoxDescent: below } = pen.measureText("");
  lines.forEach(({ text, left, top, height }) => pen.fillText(text.trim(), left, top + (height + above - below) / 2));
}

export async function paint(pen, element) {
  const style = getComputedStyle(element);
  if (style.display === "none" || element.matches(".unseen")) return;
  pen.save();
  pen.globalAlpha *= style.opacity;
  if (element.matches("path, rect, circle, ellipse, polygon, polyline, text, image")) await paintShape(pen, element, style);
  else if (element.matches("img")) await drawPicture(pen, element.src, element.getBoundingClientRect());
  else {
    if (element.matches("svg svg") && style.overflow !== "visible") clipToViewport(pen, element);
    paintBorder(pen, element, style);
    for (const child of element.childNodes) {
      if (child instanceof Element) await paint(pen, child);
      else if (child instanceof Text && element instanceof HTMLElement) paintText(pen, child, style);
    }
  }
  pen.restore();
}
