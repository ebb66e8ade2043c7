// What mdBook's pages lack for a keyboard and a screen reader.

// The switch for the contents is a label, which a keyboard cannot reach. mdBook keeps its `aria-expanded` up to date.
const label = document.getElementById("mdbook-sidebar-toggle");
const button = document.createElement("button");
const copyAttributes = () => [...label.attributes].forEach(({ name, value }) => name !== "for" && button.setAttribute(name, value));
copyAttributes();
new MutationObserver(copyAttributes).observe(label, { attributes: true });
button.append(...label.childNodes);
button.addEventListener("click", () => document.getElementById(label.htmlFor).click());
label.replaceWith(button);

document.getElementById("mdbook-menu-bar").role = "banner";

// Markdown has no way to leave a table's corner out of its heading.
for (const corner of document.querySelectorAll("th:empty")) corner.replaceWith(document.createElement("td"));

// Arrow keys can scroll only what can have the focus.
const markScrollers = () => {
  for (const block of document.querySelectorAll("pre > code, .table-wrapper")) {
    if (block.scrollWidth > block.clientWidth) block.tabIndex = 0;
  }
};
new ResizeObserver(markScrollers).observe(document.querySelector("main"));
document.fonts.addEventListener("loadingdone", markScrollers);
