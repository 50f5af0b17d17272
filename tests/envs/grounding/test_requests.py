"""A request fits exactly one target, or none."""

import re

ICON = '<svg width="16" height="16"><rect width="16" height="16"/></svg>'


def quoted(requests):
    return {re.search("“(.*)”", request)[1] for request in requests}


def test_a_text_that_anything_else_could_be_is_not_asked_for(asked):
    html = f"""<p>Alone<p>Twice<p>TWICE<p>Save<p>Save as<p>Close <button aria-label="Close">{ICON}</button>
        <p>Typed <input value="typed"> <p>Framed <iframe height="30" srcdoc="Framed"></iframe><b>{{braces}}</b>"""
    assert quoted(asked(f"<style>p {{ margin: 0 }}</style>{html}", "text")) == {
        "Alone",
        "Save as",
        "{braces}",
    }


def test_icons_go_by_their_look_or_their_name(asked):
    def tool(name, look=""):
        return f'<button aria-label="{name}"><i data-look="{look}">{ICON}</i></button>'

    html = (
        tool("Share")
        + tool("Delete") * 2
        + tool("Print", "a printer")
        + tool("A", "a star")
        + tool("B", "a star")
    )
    requests = {target.name: request for request, target in asked(html, "icon").items()}
    assert (
        requests.keys() == {"Share", "Print"}
        and "“Share”" in requests["Share"]
        and "a printer" in requests["Print"]
    )


def test_functions_follow_the_role_and_the_state(asked):
    html = """<label>Email <input></label><br><input aria-label="Unseen"><br><label><input type="checkbox" checked>News</label>
        <label><input type="checkbox">Offers</label><br><label>City <input></label><label>City <input></label>"""
    assert {request: target.role for request, target in asked(html, "function").items()} == {
        "Get ready to type in “Email”.": "textbox",
        "Uncheck “News”.": "checkbox",
        "Check “Offers”.": "checkbox",
    }


def test_a_position_tells_repeated_icons_apart(asked):
    rows = "".join(f'<p>{name} <button aria-label="Delete">{ICON}</button></p>' for name in ("Ann", "Bob"))
    requests = asked(rows, "position")
    ann, bob = (requests[f"Click the first icon to the right of “{name}”."] for name in ("Ann", "Bob"))
    assert ann.box[3] <= bob.box[1]
    assert requests["Click the first text below “Ann”."].name == "Bob"


def test_no_position_is_asked_for_where_a_person_could_mean_another(asked):
    def put(left, top, inner):
        return f'<div style="position: absolute; left: {left}px; top: {top}px">{inner}</div>'

    two_below = put(0, 0, "A wide heading here") + put(0, 30, "one") + put(80, 30, "two")
    picture_between = put(0, 100, "Name") + put(60, 100, ICON) + put(100, 100, f"<button>{ICON}</button>")
    far_below = put(250, 0, "Top") + put(250, 200, "Bottom")
    own_icon = put(0, 250, f"<button>Menu {ICON}</button><button>{ICON}</button>")
    requests = " ".join(asked(two_below + picture_between + far_below + own_icon, "position"))
    assert "above “one”" in requests
    for phrase in ("below “A wide heading here”", "right of “Name”", "below “Top”", "right of “Menu”"):
        assert phrase not in requests


def test_only_what_is_nowhere_in_view_is_absent(asked):
    far = "<p>Gone<p>Here<p>Part<p>Named<p>Covered"
    near = f'<p>here<p>A part of it<button aria-label="Named">{ICON}</button><p style="opacity: 0.05">Covered'
    requests = asked(f'{near}<div style="margin-top: 900px">{far}</div>', "absent")
    assert quoted(requests) == {"Gone"} and list(requests.values()) == [None]


def test_words_count_when_they_are_spread_over_elements_or_come_from_a_style_sheet(asked):
    near = """<style>p { margin: 0 } i::before { content: "Styled " url("Gone.png") }</style>
        <p><span>Case</span> <span>studies</span><p>Pri<b>cing</b><p><i></i><p>Sa<b>ve</b><p>Save<p>Alone"""
    far = '<div style="margin-top: 900px"><p>Gone<p>Case studies<p>Pricing<p>Styled</div>'
    assert quoted(asked(near + far, "absent")) == {"Gone"}
    assert {"Save", "Alone"} & quoted(asked(near, "text")) == {"Alone"}


def test_a_control_with_words_of_any_origin_is_no_icon(asked):
    html = f"""<style>#a::after {{ content: "Go" }}</style><a id="a" href="#" title="Next"></a>
        <input type="submit" style="width: 60px"><button title="Share">{ICON}</button>"""
    assert quoted(asked(html, "icon")) == {"Share"}
