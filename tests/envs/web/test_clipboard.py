import json

from gui_gym import actions

ALL, CUT, COPY, PASTE = (actions.key(f"ctrl+{key}") for key in "axcv")
TARGET = "<div id=target contenteditable aria-label=Target style='height: 50px'></div>"


def editor(content):
    return f"<div id=source contenteditable aria-label=Source style='height: 80px'>{content}</div>{TARGET}"


def test_a_link_and_its_bold_text_are_kept_within_a_page_and_across_pages(page, server):
    server.pages["/other"] = f"{TARGET}<textarea aria-label=Plain></textarea>"
    driver = page(editor("<a href=/docs><b>The docs</b></a>"))
    link = "[...target.querySelectorAll('a')].map((a) => [a.href, a.querySelector('b')?.textContent])"
    expected = [[f"{server.url}/docs", "The docs"]]
    assert driver.click("Source").do(ALL, CUT).click("Target").do(PASTE).js(link) == expected
    assert driver.js("source.textContent") == ""
    assert driver.do(actions.open("/other")).click("Target").do(PASTE).js(link) == expected
    assert driver.click("Plain").do(PASTE).element("Plain").value == "The docs"
    driver.click("Target").do(ALL, actions.key("backspace"), actions.key("ctrl+shift+v"))
    assert driver.js("[target.textContent, target.querySelector('a')]") == ["The docs", None]
    assert driver.reset().click("Target").do(PASTE).js("target.innerHTML") == ""


def test_a_pages_own_formats_reach_its_paste_handler(page):
    formats = {"text/plain": "a", "text/html": "<i>a</i>", "application/x-cells": "[1]"}
    driver = page(f"""{editor("a")}<script>
        document.oncopy = (e) => (e.preventDefault(), Object.entries({json.dumps(formats)}).forEach((f) => e.clipboardData.setData(...f)));
        document.onpaste = ({{clipboardData: d}}) => (window.got = Object.fromEntries(d.types.map((t) => [t, d.getData(t)])))</script>""")
    assert driver.click("Source").do(ALL, COPY).click("Target").do(PASTE).js("got") == formats


def test_the_async_clipboard_has_markup_and_a_paste_brings_no_code(page):
    driver = page(f"""{editor("<u>Lined</u>")}<button id=put>Put</button><script>
        const markup = '<b onclick="1">Bold</b><img src=/none onerror="window.ran = true"><a href=" javascript:1">x</a>';
        put.onclick = () => navigator.clipboard.write([new ClipboardItem({{'text/html': markup, 'text/plain': 'Bold'}})])
        </script>""")
    driver.click("Put").click("Target").do(PASTE)
    assert driver.js("[target.querySelector('b').outerHTML, 'ran' in window]") == ["<b>Bold</b>", False]
    assert "javascript" not in driver.js("target.innerHTML")
    read = (
        "navigator.clipboard.read().then(([item]) => item.getType('text/html')).then((blob) => blob.text())"
    )
    assert driver.click("Source").do(ALL, COPY).js(read) == "<u>Lined</u>"
    driver.js("navigator.clipboard.writeText('Only text')")
    assert driver.js("navigator.clipboard.read().then(([item]) => item.types)") == ["text/plain"]
