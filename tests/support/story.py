"""What a first visitor does in the sample shop."""


def go_shopping(browser, shop, daemon):
    browser.goto(shop)
    daemon.wait_until_recorded(browser)
    browser.click("#products a")
    browser.wait_for_url(f"{shop}products/101")
    daemon.wait_until_recorded(browser)
    browser.select("#materials em")
    browser.click("#offer button")
    browser.click("nav a:last-child")
    browser.wait_for_url(f"{shop}register")
    daemon.wait_until_recorded(browser)
    browser.type("[name=name]", "Typed Secret")
    browser.click("form button")
