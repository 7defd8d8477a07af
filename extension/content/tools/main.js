// Opens and closes the overlay and the picker. These scripts are put into a page only when the popup asks for one.
const tools = {
  /** @type {Overlay | Picker | undefined} */
  open: undefined,

  /** @param {Tool} name */
  toggle(name) {
    const wasOpen = recorder.tool === name;
    this.close();
    if (wasOpen) return;
    recorder.use(name);
    this.open = name === "picker" ? new Picker() : new Overlay();
  },

  close() {
    this.open?.canvas.remove();
    this.open = undefined;
    recorder.hearFirst = undefined;
    recorder.use(undefined);
  },
};

// Firefox refuses a script whose last value is a function.
void (recorder.toggleTool = tools.toggle.bind(tools));
