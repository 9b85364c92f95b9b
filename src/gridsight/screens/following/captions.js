// Lists the texts and controls that a person can see: [text, [left, top, right, bottom], role, name].
() => {
  const LONGEST = 160;
  const MOST = 3000;
  const CONTROLS = "button, input[type=button], input[type=submit], input[type=reset], [role=button]";
  const NAMED = /face|smil|restart|reset|new.?game|again|replay|flag.?(mode|toggle|btn|button)/i;
  const ADVERT = /(^|[\s_-])(ads?|advert\w*|adsbygoogle|sponsor\w*|promo\w*)([\s_-]|$)/i;
  const found = [];

  const nameOf = (element) =>
    ["id", "class", "title", "alt", "aria-label", "onclick"]
      .map((attribute) => element.getAttribute(attribute) ?? "")
      .join(" ")
      .trim();

  const leadsAway = (element) => {
    for (let at = element; at && at !== at.ownerDocument.body; at = at.parentElement) {
      const address = at.localName === "a" ? at.getAttribute("href") : null;
      if (address && !/^(#|javascript:)/.test(address)) return true;
      if (ADVERT.test(`${at.id} ${at.getAttribute("class")}`)) return true;
    }
    return false;
  };

  const roleOf = (element, box) => {
    if (element.localName === "iframe" || leadsAway(element)) return "foreign";
    if (element.localName === "canvas") return "canvas";
    const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
    const reached = element.contains(element.ownerDocument.elementFromPoint(x, y));
    return reached && !element.closest(":disabled") ? "control" : "text";
  };

  // Words that are set in one line belong together, though each may have its own element.
  const holderOf = (element) => {
    const parent = element.parentElement;
    const inline = getComputedStyle(element).display === "inline" && element.localName !== "a";
    const plain = parent && !parent.querySelector(`${CONTROLS}, a, div, table, canvas, select`);
    return inline && plain && parent.textContent.length < LONGEST ? holderOf(parent) : element;
  };

  const ownText = (element) =>
    [...element.childNodes]
      .filter((node) => node.nodeType === Node.TEXT_NODE)
      .map((node) => node.data)
      .join(" ")
      .trim();

  const boxOf = (element, isWords) => {
    if (!isWords) return element.getBoundingClientRect();
    const words = element.ownerDocument.createRange();
    words.selectNodeContents(element);
    return words.getBoundingClientRect();
  };

  const gather = (page, x, y) => {
    const wanted = new Set();
    for (const element of page.querySelectorAll("body *:not(script, style, option)")) {
      if (element.localName === "iframe" && element.contentDocument) {
        const box = element.getBoundingClientRect();
        if (box.width) gather(element.contentDocument, x + box.left, y + box.top);
      } else if (element.matches(`${CONTROLS}, a, canvas, iframe`) || NAMED.test(nameOf(element))) {
        wanted.add(element);
      } else if (ownText(element)) {
        wanted.add(element.closest(CONTROLS) ?? holderOf(element));
      }
    }
    for (const element of [...wanted].slice(0, MOST)) {
      if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) continue;
      const isContainer = !element.matches(CONTROLS) && element.querySelector("div, table, canvas");
      const shown = isContainer ? ownText(element) : (element.innerText ?? element.textContent);
      const text = (element.localName === "input" ? element.value : shown).trim();
      const box = boxOf(element, text && !element.matches(`${CONTROLS}, a, canvas`));
      const [left, top] = [x + box.left, y + box.top];
      const onPage = box.width && box.height && left + box.width > 0 && left < innerWidth;
      if (!onPage) continue;
      const role = roleOf(element, box);
      const place = [left, top, left + box.width, top + box.height];
      found.push([text.slice(0, LONGEST), place, role, nameOf(element).slice(0, LONGEST)]);
    }
  };

  gather(document, 0, 0);
  return found;
};
