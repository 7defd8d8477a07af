"""What a first visitor does in the sample shop."""


def go_shopping(browser, shop):
    browser.goto(shop)
    browser.wait_until_recorded()
    browser.click("#products a")
    browser.wait_for_url(f"{shop}products/101")
    browser.wait_until_recorded()
    browser.select("#materials em")
    browser.click("#offer button")
    browser.click("nav a:last-child")
    browser.wait_for_url(f"{shop}register")
    browser.wait_until_recorded()
    browser.type("[name=name]", "Typed Secret")
    browser.click("form button")
