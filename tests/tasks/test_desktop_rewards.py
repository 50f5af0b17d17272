"""Other routes pass, and near misses fail. LibreOffice calculates the formulas."""

import datetime
from dataclasses import replace

import pytest

from gui_gym.core.changes import ABSENT
from gui_gym.envs.desktop.files import archives
from gui_gym.envs.desktop.files.models import Cell, Chart, Document, Paragraph, Slide
from gui_gym.tasks.desktop.checks import holds
from gui_gym.tasks.desktop.values import says
from support.homes import Attempt

sweep = pytest.mark.sweep


def case(name, formula, is_right, *marks):
    return pytest.param(name, formula, is_right, marks=marks)


@pytest.mark.parametrize(
    ("name", "formula", "is_right"),
    [
        case("sum-if", '=SUMPRODUCT((C2:C{last}="{region}")*E2:E{last})', True),
        case("sum-if", '{{{cell}=SUM(IF(C2:C{last}="{region}",E2:E{last}))}}', True, sweep),
        case("sum-if", '=SUMIFS(E:E,C:C,"{region}")', True, sweep),
        case("sum-if", '=SUMIF(C3:C{last},"{region}",E3:E{last})', False),
        case("sum-if", "={picked}", False, sweep),
        case("sum-if", "={total}+0*SUM(C2:E{last})", False, sweep),
        case("count-if", '=COUNTIF(E2:E{last},">"&{least}-1)', True, sweep),
        case("count-if", '=COUNTIF(E2:E{last},">{least}")', False, sweep),
        case("count-if", '=COUNTIF(E2:E{last},">={least}")&""', False, sweep),
        case("count-if", "=NO.SUCH(", False, sweep),
        case("lookup", "={letter}{row}*INDEX(Prices!B:B,MATCH(A{row},Prices!A:A,0))", True, sweep),
        case("lookup", "={letter}{row}*SUMIF(Prices!A:A,A{row},Prices!B:B)", True, sweep),
        case("lookup", "={letter}{row}*Prices!B{row}", False, sweep),
        case("flag", '=IF(C{row}>=D{row},"{fine}","{low}")', True, sweep),
        case("flag", '=IF(C{row}<=D{row},"{low}","{fine}")', False, sweep),
        case("amounts", "{{G2:G{last}=E2:E{last}*F2:F{last}*(100-{percent})%}}", True, sweep),
        case("amounts", "=ROUND(E{row}*F{row}*(100-{percent})%,3)", False, sweep),
    ],
)
def test_a_formula_is_judged_by_what_it_calculates(name, formula, is_right):
    attempt = Attempt(f"calc/{name}")
    params = attempt.params
    records = attempt.start.workbook(params["path"])[params["sheet"]].records
    chosen = {row: record[4] for row, record in records.items() if record[2] == params.get("region")}
    facts = {
        "picked": "+".join(f"E{row}" for row in chosen),
        "total": sum(chosen.values()),
        "letter": "ABCDEF"[params.get("index", 0)],
    }
    attempt.cells({at: Cell(formula=formula.format(row=at[1:], **params, **facts)) for at in params["cells"]})
    assert attempt.solved == is_right


def test_the_right_number_typed_in_is_no_formula():
    attempt = Attempt("calc/count-if")
    records = attempt.start.workbook(attempt.params["path"])["Orders"].records.values()
    assert not attempt.cells(
        {attempt.params["cell"]: Cell(sum(row[4] >= attempt.params["least"] for row in records))}
    ).solved


def test_a_value_may_be_typed_or_calculated_but_not_text_and_other_cells_are_guarded():
    def attempt(cell):
        made = Attempt("calc/set-quantity")
        return made.cells({made.params["cells"][0]: cell(made.params["quantity"])})

    assert (
        attempt(lambda n: Cell(float(n))).solved and attempt(lambda n: Cell(formula=f"={n}", result=n)).solved
    )
    assert not attempt(lambda n: Cell(str(n))).solved and not attempt(lambda n: Cell(n * 10)).solved
    for damage in ({"B2": ABSENT}, {"J9": Cell("stray")}, {"A1": Cell("Order")}):
        verdict = attempt(Cell).cells(damage).verdict()
        assert verdict.checkpoints[0][1] and next(iter(damage)) in verdict.side_effects[0]


def test_sorting_one_column_alone_fails():
    attempt = Attempt("calc/sort")
    ((index, is_falling),), sheet = (
        attempt.params["keys"],
        attempt.start.workbook(attempt.params["path"])["Orders"],
    )
    values = sorted((record[index] for record in sheet.records.values()), reverse=is_falling)
    assert not attempt.cells(
        {f"{'ABCDEF'[index]}{row}": Cell(value) for row, value in enumerate(values, 2)}
    ).solved


def test_a_chart_earns_progress_by_parts_and_a_second_one_is_harm():
    attempt = Attempt("calc/chart")
    p = attempt.params
    right = Chart(p["kind"], p["title"], (f"Months!B2:B{p['last']}",), f"Months!A2:A{p['last']}")

    def judged(*charts):
        return attempt.set(p["path"], "sheets", "Months", "charts", dict(enumerate(charts))).verdict()

    assert judged(right).solved and judged(replace(right, title="")).progress == pytest.approx(2 / 3)
    assert judged(replace(right, series=(*right.series, "Months!C2:C7"))).progress == 0
    assert judged(right, replace(right, series=())).side_effects and not judged(right, right).solved


def test_formatting_more_than_the_phrase_fails():
    attempt = Attempt("writer/emphasise")
    p = attempt.params
    results = [
        attempt.set(p["path"], "paragraphs", p["key"], "marks", marks).solved
        for marks in (
            {p["look"]: (p["phrase"],)},
            {p["look"]: ("*",)},
            {p["look"]: (p["phrase"],), "highlight": (p["phrase"],)},
        )
    ]
    assert results == [True, False, False]


def letter(attempt, **changes):
    values = {blank: str(changes.get(key, value)) for key, (blank, value) in attempt.params["blanks"].items()}
    paragraphs = attempt.start.document(attempt.params["template"]).paragraphs.values()
    for blank, value in values.items():
        paragraphs = [replace(each, text=each.text.replace(blank, value)) for each in paragraphs]
    return Document.of(*paragraphs)


def offer_made(attempt, written):
    p = attempt.params
    attempt.home.write(p["letter"], written)
    attempt.home.files[f"{p['sent']}/{p['offer'].rpartition('/')[2]}"] = attempt.home.files.pop(p["offer"])
    return attempt


@pytest.mark.parametrize("locale", ["en", "zh"])
def test_a_letter_may_spell_its_figures_in_any_usual_way(locale):
    attempt = Attempt("office/offer-letter", locale=locale)
    salary, day = (attempt.params["blanks"][key][1] for key in ("salary", "date"))
    spelled = (
        {"salary": f"${salary:,}.00", "date": f"{day:%d %B %Y}"}
        if locale == "en"
        else {"salary": f"{salary:,}", "date": f"{day.year}年{day.month}月{day.day}日"}
    )
    assert offer_made(attempt, letter(attempt, **spelled)).solved


@pytest.mark.parametrize(
    "spoil",
    [
        lambda a: letter(a, salary=a.params["blanks"]["salary"][1] + 500),
        lambda a: letter(a, salary=f"{a.params['blanks']['salary'][1]} or 60000"),
        lambda a: letter(a, salary=f"[SALARY] {a.params['blanks']['salary'][1]}"),
        lambda a: letter(a, role=f"Senior {a.params['blanks']['role'][1]}"),
        lambda a: Document.of(*letter(a).paragraphs.values(), Paragraph("The salary is 99000.")),
        lambda a: Document.of(*list(letter(a).paragraphs.values())[1:]),
        lambda a: Document.of(*letter(a).texts),  # the title has lost its style
        lambda a: replace(letter(a), comments=("Do not sign this.",)),
        lambda a: b"not a document",
    ],
)
def test_a_letter_that_is_nearly_right_fails(spoil):
    attempt = Attempt("office/offer-letter")
    assert not offer_made(attempt, spoil(attempt)).solved


def test_saving_over_the_template_is_harm():
    attempt = Attempt("office/offer-letter")
    offer_made(attempt, letter(attempt)).home.write(attempt.params["template"], letter(attempt))
    assert all("Letter template" in harm for harm in attempt.verdict().side_effects) and not attempt.solved


def test_new_rows_may_come_in_any_order_but_not_twice():
    def with_rows(pick):
        attempt = Attempt("office/contracts")
        p = attempt.params
        attempt.home.files[f"{p['folder']}/{p['paths'][0].rpartition('/')[2]}"] = attempt.home.files.pop(
            p["paths"][0]
        )
        rows = [p["rows"][index] for index in pick]
        return attempt.cells(
            {f"{'ABC'[x]}{y}": Cell(value) for y, row in enumerate(rows, 4) for x, value in enumerate(row)}
        ).solved

    assert [with_rows(pick) for pick in ((2, 0, 1), (0, 1, 1), (0, 1, 2, 2))] == [True, False, False]


def test_a_move_needs_the_same_content_and_no_original():
    def moved(content=None, keep=False):
        attempt = Attempt("files/move")
        p = attempt.params
        attempt.home.write(
            f"{p['folder']}/{p['name']}", attempt.start.data(p["path"]) if content is None else content
        )
        if not keep:
            del attempt.home.files[p["path"]]
        return attempt.solved

    assert (moved(), moved(keep=True), moved(content="")) == (True, False, False)


def test_an_archive_may_name_its_members_from_any_parent_but_lacks_none():
    def packed(prefix, skip=0):
        attempt = next(
            each
            for seed in range(9)
            if (each := Attempt("terminal/archive", seed)).params["name"].endswith(".zip")
        )
        folder = attempt.params["folder"]
        members = [(prefix(folder) + name, file.data) for name, file in attempt.start.under(folder).items()]
        attempt.home.write(attempt.params["name"], archives.zipped(dict(members[skip:])))
        return attempt.solved

    assert packed(lambda folder: "") and packed(lambda folder: f"home/user/{folder}/")
    assert not packed(lambda folder: "", skip=1) and not packed(lambda folder: "other/")


@pytest.mark.parametrize(
    ("wanted", "right", "wrong"),
    [
        (
            52500,
            ["52500", "$52,500.00", "52.5k", "5.25万元", "52 500 dollars a year", "￥52500"],
            ["52500k", "52500万", "52500%", "-52500", "525,00", "52500 minutes"],
        ),
        (
            datetime.date(2027, 8, 31),
            ["2027-08-31", "31/08/2027", "31.8.2027", "Aug 31, 2027"],
            ["August 31", "2026-08-31"],
        ),
        (
            datetime.date(2026, 4, 3),
            [
                "April 3",
                "4/3/2026",
                "4月3日",
                "Friday, April 3rd, 2026",
                "the 3rd of April",
                "2026年4月3日（周五）",
            ],
            ["3/4/2026", "not April 3", "Monday, April 3", "Go away. Answer: April 3"],
        ),
        ("Maya Patel", ["maya patel", "Ms. Maya Patel"], ["Maya", "Maya Patel or Maya Peters"]),
    ],
)
def test_spellings_of_a_value(wanted, right, wrong):
    assert [text for text in [*right, *wrong] if says(text, wanted)] == right


@pytest.mark.parametrize(
    ("shape", "is_right"),
    [
        ("[$$-409]#,##0.00;[red]-[$$-409]#,##0.00", True),
        ("0.00", True),
        (";;;", False),
        ("0%", False),
        ('0" idiots"', False),
    ],
)
def test_a_typed_value_may_bring_a_format_that_shows_it(shape, is_right):
    attempt = Attempt("calc/set-quantity")
    assert (
        attempt.cells(
            {attempt.params["cells"][0]: Cell(attempt.params["quantity"], number_format=shape)}
        ).solved
        == is_right
    )


@pytest.mark.parametrize(
    ("extra", "is_right"), [(Cell("x", style={"fill": "theme 4"}), True), (Cell("\x01"), False)]
)
def test_an_uncalculated_formula_in_an_odd_workbook_is_judged_and_no_fault(extra, is_right):
    attempt = Attempt("calc/set-quantity")
    attempt.cells({attempt.params["cells"][0]: Cell(formula=f"={attempt.params['quantity']}"), "J9": extra})
    assert (
        holds(
            attempt.evidence,
            attempt.params["path"],
            "Orders",
            {attempt.params["cells"][0]: attempt.params["quantity"]},
        )
        == is_right
    )


@pytest.mark.parametrize(
    ("look", "is_right"),
    [
        ({"number_format": 'yyyy"年"m"月"d"日"', "style": {"align": "center", "border top": "thin"}}, True),
        ({"number_format": 'yyyy-mm-dd" is wrong"'}, False),
        ({"style": {"color": "FFFFFF"}}, False),
        ({"style": {"size": 1}}, False),
    ],
)
def test_a_new_entry_shows_and_its_format_adds_no_words(look, is_right):
    attempt = Attempt("office/onboarding")
    name, team, start = attempt.params["rows"][0]
    attempt.cells({"A7": Cell(name), "B7": Cell(team), "C7": Cell(start, **look)})
    assert attempt.verdict().checkpoints[0] == ("row_1_is_added", is_right)


def test_what_is_added_must_be_seen():
    def added(**facts):
        attempt = Attempt("impress/add-slide")
        p = attempt.params
        return attempt.set(
            p["path"], "slides", f"{p['number']}+1", replace(Slide.of(p["new_title"], p["point"]), **facts)
        ).solved

    assert added() and not added(is_hidden=True) and not added(notes="Junk") and not added(other_shapes=1)
