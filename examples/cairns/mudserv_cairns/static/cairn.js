const ROWS = [5, 4, 3, 2, 1];
const PLACES = ROWS.flatMap((width, row) =>
  Array.from({ length: width }, (_, column) => [
    100 + 34 * (column - (width - 1) / 2),
    96 - 19 * row,
  ]),
);

export default function install({ connection, panel, list, element, shape, button }) {
  const picture = shape("svg", { viewBox: "0 0 200 110", "aria-hidden": "true" });
  const caption = element("p");
  const lay = button({ class: "primary" }, () => connection.send("layStone"), "Lay a stone");
  lay.style.marginTop = "0.5rem";
  panel("Cairn").append(picture, caption, lay);

  // A name always gives the same stone, so travelers come to know their own.
  function stone(name, index) {
    const seed = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 7);
    const [x, y] = PLACES[index];
    const looks = {
      rx: 15 + (seed % 4),
      ry: 10 + (seed % 3),
      fill: `hsl(${seed % 360} 16% ${48 + (seed % 20)}%)`,
      stroke: "var(--rail)",
      transform: `translate(${x} ${y}) rotate(${(seed % 25) - 12})`,
    };
    return shape("ellipse", looks, shape("title", {}, name));
  }

  connection.define("cairn", (fields) => ({
    stones: fields.unpackInt32(),
    latest: list(fields, () => fields.unpackString()),
  }));
  connection.on("cairn", ({ stones, latest }) => {
    picture.replaceChildren(...latest.map(stone));
    picture.style.display = stones ? "" : "none";
    caption.textContent = stones
      ? `Stone ${stones} is ${latest.at(-1)}'s.`
      : "No cairn stands here.";
  });
}
