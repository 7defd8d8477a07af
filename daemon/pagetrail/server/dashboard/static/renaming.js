// Puts the focus in a block's name as its form opens. `autofocus` acts only as a page loads.
for (const details of document.querySelectorAll("details.renaming")) {
  details.addEventListener("toggle", () => {
    const field = details.querySelector("input[name=name]");
    if (!details.hasAttribute("open") || !(field instanceof HTMLInputElement)) return;
    field.focus();
    field.select();
  });
}

export {};
