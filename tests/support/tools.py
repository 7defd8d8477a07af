"""Opens the overlay or the picker, and reads what it draws."""

import json

from support.driver import wait_until


def open_tool(browser, button):
    with browser.popup():
        browser.wait_for("() => document.querySelector('#gave').textContent.includes('block')")
        browser.click(button)
        browser.wait_for("() => new Promise((resolve) => setTimeout(resolve, 500, true))")
    browser.wait_for("() => document.documentElement.lastElementChild.localName === 'div'")


def drawn_text(chromium):
    """All the text in the tools' closed shadow root."""
    root = chromium.cdp("DOM.getDocument", depth=-1, pierce=True)["root"]
    pending, texts = root["children"][-1]["children"][-1].get("shadowRoots", []), []
    while pending:
        node = pending.pop()
        texts.append(node.get("nodeValue"))
        pending += node.get("children", [])
    return texts


class PickerPanel:
    """Reads the picker's closed shadow root in Chromium, and works its controls with real input."""

    def __init__(self, chromium):
        self.browser = chromium
        open_tool(chromium, "#picker")
        html = chromium.cdp("DOM.getDocument", depth=-1, pierce=True)["root"]["children"][-1]
        [root] = html["children"][-1]["shadowRoots"]
        self._root = chromium.cdp("DOM.resolveNode", backendNodeId=root["backendNodeId"])["object"]["objectId"]
        self.wait_for("Covers")

    def read(self, expression):
        """`this` is the shadow root."""
        function = f"function () {{ return {expression} }}"
        answer = self.browser.cdp(
            "Runtime.callFunctionOn", objectId=self._root, functionDeclaration=function, returnByValue=True
        )
        return answer["result"].get("value")

    def text(self):
        return self.read("this.querySelector('.panel').innerText")

    def wait_for(self, words):
        try:
            wait_until(lambda: words in self.text(), timeout=30)
        except AssertionError:
            raise AssertionError(f"{words!r} is not in {self.text()!r}") from None

    def names(self):
        return self.read("[...this.querySelectorAll('.field input')].map(input => input.value)")

    def lit(self, name):
        """The left and top of each box that has the name."""
        boxes = f"[...this.querySelectorAll('.box')].filter(box => box.textContent === {json.dumps(name)})"
        return self.read(f"{boxes}.map(box => [box.offsetLeft, box.offsetTop])")

    def centre_of(self, words, position=0):
        controls = "[...this.querySelectorAll('button, summary, .path')]"
        control = f"{controls}.filter(each => each.textContent.startsWith({json.dumps(words)}))[{position}]"
        self.read(f"{control}.closest('.body') && {control}.scrollIntoView({{block: 'nearest'}})")
        box = self.read(f"{control}.getBoundingClientRect().toJSON()")
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def press(self, words, position=0):
        self.browser.click_at(*self.centre_of(words, position))

    def pick(self, selector):
        """Waits until the new field has been given its name."""
        count = len(self.names())
        self.browser.click(selector)
        wait_until(lambda: len(names := self.names()) > count and all(names), timeout=30)
