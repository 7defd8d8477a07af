"""Opens the overlay or the picker, and reads what it draws."""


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
