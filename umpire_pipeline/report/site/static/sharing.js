// Saves a game's card as a picture, and copies its alt text.
{
  const PNG_WIDTH = 1440;
  const card = document.querySelector("svg.card");
  const tools = document.querySelector("#sharing");
  tools.innerHTML = '<button type="button" name="save">Save as PNG</button><button type="button" name="copy">Copy alt text</button><output aria-live="polite"></output>';
  const said = tools.querySelector("output");

  tools.querySelector("[name=save]").addEventListener("click", async () => {
    // A picture sees none of the page's fonts, so they go inside it.
    await load(`${ROOT}static/fonts.js`);
    const faces = Object.entries(FONTS).map(
      ([weight, font]) => `@font-face{font-family:"Source Sans Pro";font-weight:${weight};src:url(data:font/ttf;base64,${font})}`,
    );
    const [width, height] = [PNG_WIDTH, Math.ceil((PNG_WIDTH * card.viewBox.baseVal.height) / card.viewBox.baseVal.width)];
    const copy = card.cloneNode(true);
    copy.setAttribute("width", width);
    copy.setAttribute("height", height);
    copy.appendChild(document.createElementNS(card.namespaceURI, "style")).textContent = faces.join("");
    const svg = new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
    const image = make("img", { src: URL.createObjectURL(svg) });
    await image.decode();
    const canvas = make("canvas", { width, height });
    canvas.getContext("2d").drawImage(image, 0, 0);
    canvas.toBlob((png) => save(png, `${tools.dataset.file}.png`));
  });

  tools.querySelector("[name=copy]").addEventListener("click", () => copyText(card.ariaLabel, said));
}
