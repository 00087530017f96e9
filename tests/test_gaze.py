import csv
import io
import json
import random
import re
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from itertools import pairwise

import pytest
from browsing import CHROMIUM, LAPTOP, expect, reviewing
from helpers import exported, term, write_table
from hypothesis import given
from hypothesis import strategies as st

from typed_metadata import InputError
from typed_metadata.gaze import Stretch, Thresholds, Tracker
from typed_metadata.gaze.fixations import fixations
from typed_metadata.gaze.samples import Samples
from ui.review.gaze import keep
from ui.review.workspace import Workspace

NOON = datetime(2026, 3, 1, 12, tzinfo=UTC)
T = round(NOON.timestamp() * 1000)


def resting(x, y, since, until):
    """Samples at 250 Hz of an eye that trembles on one spot."""
    noise = random.Random(0).uniform
    return [(time, round(x + noise(-2, 2), 1), round(y + noise(-2, 2), 1)) for time in range(since, until + 1, 4)]


def recording(path, samples):
    return write_table(path, [("time", "x", "y"), *samples])


# Fixations


@st.composite
def scanpaths(draw):
    dice, time, x, y, samples = random.Random(draw(st.integers())), 0, 0, 0, []
    drift = draw(st.integers(0, 4))
    for _ in range(draw(st.integers(0, 400))):
        time += dice.choices([0, 10, 75, 76], [2, 90, 2, 2])[0]
        reach = dice.choices([drift, 60], [96, 4])[0]
        x, y = x + dice.randint(-reach, reach), y + dice.randint(-reach, reach)
        samples.append((time, x, y))
    return samples


def by_the_book(samples, most, duration, gap):
    """From each sample in turn, grow a window as far as it goes, and take it if it lasts."""

    def holds(window):
        times, xs, ys = zip(*window, strict=True)
        return max(xs) - min(xs) + max(ys) - min(ys) <= most and all(b - a <= gap for a, b in pairwise(times))

    first = 0
    while first < len(samples):
        after = next((i for i in range(first, len(samples)) if not holds(samples[first : i + 1])), len(samples))
        if lasts := samples[after - 1][0] - samples[first][0] >= duration:
            yield samples[first][0], samples[after - 1][0]
        first = after if lasts else first + 1


@given(scanpaths(), st.integers(1, 40), st.sampled_from([30, 100, 200]))
def test_one_pass_finds_what_the_definition_does(samples, most, duration):
    thresholds = Thresholds(most, duration)
    assert [found[:2] for found in fixations(samples, thresholds)] == list(by_the_book(samples, *thresholds))


@given(st.lists(st.tuples(st.integers(0, 1000), st.integers(1, 100)), max_size=12))
def test_each_rest_that_lasts_is_one_fixation_at_its_place(rests):
    samples, wanted = [], []
    for i, (y, steps) in enumerate(rests):
        since = 4 * len(samples)
        samples += resting(100 * i, y, since, since + 4 * steps)
        wanted += [(since, since + 4 * steps, 100 * i, y)] * (4 * steps >= 100)
    assert list(fixations(samples, Thresholds())) == [pytest.approx(each, abs=2) for each in wanted]


@pytest.mark.parametrize("blink", [("", ""), ("NaN", "NaN"), (0, 0), (-1, -1), (".", "."), ("N/A", 300), None])
@pytest.mark.parametrize(("rows", "spans"), [(10, [(0, 600)]), (30, [(0, 196), (320, 600)])])
def test_only_a_short_gap_is_bridged(tmp_path, blink, rows, spans):
    samples = resting(400, 300, T, T + 600)
    samples[50 : 50 + rows] = [(time, *blink) for time, _, _ in samples[50 : 50 + rows] if blink]
    found = fixations(Samples(recording(tmp_path / "eye.csv", samples), Tracker()), Thresholds())
    assert [(each.start - T, each.end - T) for each in found] == spans


# Samples


@pytest.mark.parametrize(
    ("text", "tracker"),
    [
        (f"Timestamp,Gaze X,Gaze Y\n{T},400.5,300\n{T + 4},401,300", Tracker()),
        (f"Our tracker\n\nY (px);X (px);Time (s)\n300;400,5;{T // 1000}\n300;401;{T // 1000},004", Tracker()),
        (f"t\tpupil\tgaze_x\tgaze_y\n{T}000\t3\t400.5\t300\n{T + 4}000\t3\t401\t300", Tracker()),
        ("time,x,y\n2026-03-01T13:00:00+01:00,400.5,300\n2026-03-01 12:00:00.004Z,401,300", Tracker()),
        ("Recording timestamp [µs],Gaze point X,Gaze point Y\n7000,400.5,300\n11000,401,300", Tracker(start=NOON)),
        ("time,x,y\n1.996,,\n2,400.5,300\n2.004,401,300", Tracker(start=NOON, unit="s", offset=-0.004)),
        (
            f"time,x,y\n{T + 2500},0.5,0.5\n{T + 2504},0.5005,0.5",
            Tracker(None, None, None, -2.5, (1000, 600), (-99.5, 0)),
        ),
        (f"Zeit,lx,ly,rx,ry\n{T},9,9,400.5,300\n{T + 4},9,9,401,300", Tracker(("zeit", "RX", "RY"))),
    ],
)
def test_samples_are_read_as_trackers_save_them(tmp_path, text, tracker):
    (path := tmp_path / "eye.txt").write_text(text, encoding="utf-8")
    assert list(Samples(path, tracker)) == [(T, 400.5, 300), (T + 4, pytest.approx(401), 300)]


# Reports, over a log that is written here


@pytest.fixture
def logged(demo):
    """Two reviewers at the same time. Ann's page moves its words after a second, and is hidden after two."""
    key = term(demo, "S03", "hunters").key
    text, listed = (
        [["=dogs", [], 100, 100, 40, 16], ["hunt", [key], 200, 100, 40, 16]],
        [["row", [key], 500, 9, 40, 16]],
    )
    layouts = [
        [T, "S03", 0, 0, 1, {"text": text, "terms": listed}],
        [T + 1000, "S03", 0, 0, 1, {"text": [["snow", [], 200, 100, 40, 16]], "terms": None}],
        [T + 2000, "", 0, 0, 1, {}],
    ]
    demo.review("S03", "Ann", token="first").accept(key)
    demo.review("S03", "Ann", token="second").reject(key)
    demo.review("S03", "Bo", token="third").accept(key)
    steps = [[T + 1400, "first"], [T + 2500, "failed"], [T + 2900, "second"]]
    for _ in range(2):
        assert demo.gaze.log(Stretch("a", 0, "Ann", T, T + 3000, layouts, steps))
    assert demo.gaze.log(Stretch("b", 0, "Bo", T, T + 3000, [[T, "S03", 0, 0, 1, {}]], [[T + 900, "third"]]))
    return demo


@pytest.fixture
def eyes(tmp_path):
    rests = [(120, 108, 0, 300), (160, 400, 304, 596), (220, 108, 600, 1300), (520, 15, 1500, 3000)]
    return recording(tmp_path / "eye.csv", [s for x, y, a, b in rests for s in resting(x, y, T + a, T + b)])


def test_the_report_has_the_words_and_times_before_each_of_one_reviewers_decisions(limner, logged, eyes):
    command = ("--project", logged.folder, "gaze", eyes, "--reviewer")
    result = limner(*command, "Ann")
    rows = list(csv.reader(io.StringIO(result.stdout.lstrip("\ufeff"))))
    assert [row[2:] for row in rows[1:]] == [
        ["S03", "accept", "hunters (people)", "0.8", "text", "0.4", "'=dogs hunt snow"],
        ["S03", "reject", "hunters (people)", "2.3", "text", "0.9", "row"],
    ]
    assert result.stderr == "Ann: 4 fixations, 4 looks at words, 2 decisions.\n"
    first = json.loads(limner(*command, "Ann", "--json").stdout.splitlines()[0])
    assert datetime.fromisoformat(first["at"]).timestamp() * 1000 == T + 1400
    assert [(look["text"], look["ms"]) for look in first["looks"]] == [("=dogs", 300), ("hunt", 400), ("snow", 300)]
    other = limner(*command, "Bo", "--json")
    assert json.loads(other.stdout)["words"] == "" and "Few fixations fell on words" in other.stderr


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (f"time,x,y\n{T},5,5\n{T + 9},5,5", [], "Ann and Bo reviewed at that time.*--reviewer"),
        (f"time,x,y\n{T},5,5", ["--reviewer", "Cy"], "The log has: Ann, Bo"),
        (f"time,x,y\n{T},5,5", ["--offset", 3600], "when no page was logged.*--start or --offset"),
        ("time,x,y\n0,5,5", [], "tells no date.*--start"),
        ("time,x,y\n0,5,5", ["--start", NOON.isoformat()], "Add --unit"),
        (f"time,left x,left y\n{T},5,5", [], "no column for x.*--columns.*left x"),
        (f"time,x,y\n{T},5,5\n{T - 9},5,5", [], "row 3: .* out of order"),
        (f"time,x,y\n{T},5,5\n{T},five,5", [], 'row 3: "five" is no position'),
        (f"time;x;y\n{T};1,159;540", [], "row 2: .* thousands separator"),
        ("time,x,y\n12:00:01,5,5", [], 'row 2: "12:00:01" is no time'),
        (f"time,x,y\n{T},0.4,0.5", [], "fractions of the screen.*--scale"),
        (f"time,x,y\n{T},,", [], "no row in which the tracker saw an eye"),
        ("time,x,y\n" + "1.77237E+12,5,5\n" * 20, [], "rounded"),
    ],
)
def test_samples_that_cannot_be_used_get_the_cause_and_the_remedy(limner, logged, tmp_path, text, options, message):
    (tmp_path / "eye.csv").write_text(text, encoding="utf-8")
    result = limner("--project", logged.folder, "gaze", "eye.csv", *options)
    assert (result.exit_code, result.stdout) == (1, "") and re.search(message, result.stderr)


def test_the_log_is_in_no_export_and_is_erased_from_the_file(limner, logged, eyes):
    assert not any(b"=dogs" in exported(logged, format) for format in ("activity", "jsonl", "turtle"))
    with closing(sqlite3.connect(logged.folder / "limner.sqlite")) as database:
        (content,) = database.execute("SELECT content FROM gaze WHERE reviewer = 'Ann'").fetchone()

    def is_on_disk():
        return any(content in file.read_bytes() for file in logged.folder.glob("limner.sqlite*"))

    command = ("--project", logged.folder, "gaze")
    assert limner(*command, "--erase").exit_code == 1 and is_on_disk()
    limner(*command, "--erase", "--reviewer", "Ann", "--yes")
    assert not is_on_disk() and [line.split()[-1] for line in limner(*command).stdout.splitlines()] == ["Bo"]
    logged.gaze.erase()
    with pytest.raises(InputError, match="review --gaze"):
        logged.gaze.report(eyes)
    assert len(logged.work("S03").decisions) == 3


def test_the_log_gives_way_to_another_writer(demo):
    stretch = Stretch("a", 0, "Ann", T, T + 1, [], [])
    with closing(sqlite3.connect(demo.folder / "limner.sqlite")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert not demo.gaze.log(stretch)
    assert demo.gaze.log(stretch)


def test_a_team_servers_log_takes_the_name_from_the_sign_in(demo):
    sent = [{"project": "", "stretch": Stretch("a", 0, "Ann", T, T + 1, [], [])._asdict()}]
    assert keep(Workspace(demo.folder, is_shared=True), sent, "bo@example.org") == [("a", 0)]
    assert [sitting.reviewer for sitting in demo.gaze.sittings()] == ["bo@example.org"]


# The real page, with generated samples

# The middle of a word in a pane, in the page's pixels, whether it shows or not.
MIDDLE = """(pane, word) => {
  const [texts, range] = [document.createTreeWalker(pane, NodeFilter.SHOW_TEXT), new Range()];
  while (!texts.nextNode().data.includes(word));
  const at = texts.currentNode.data.indexOf(word);
  range.setStart(texts.currentNode, at), range.setEnd(texts.currentNode, at + word.length);
  const box = range.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}"""


class Reader:
    """Looks at the page. Where that is on the screen is learned from the browser's own pointer events."""

    def __init__(self, page):
        self.page, self.samples = page, []
        page.evaluate("addEventListener('pointermove', (event) => (window.pointer = event))")

    def place(self):
        self.page.wait_for_timeout(300)
        self.page.mouse.move(5, 5)
        self.page.mouse.move(305, 5)
        expect(self.page.locator("#study-mode")).to_contain_text("where its words are")
        self.corner = self.page.evaluate("[pointer.screenX - pointer.clientX, pointer.screenY - pointer.clientY]")

    def find(self, pane, word):
        return self.page.locator(pane).first.evaluate(MIDDLE, word)

    def look(self, x, y):
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done, 150)))")
        since, ratio = self.page.evaluate("[Date.now(), devicePixelRatio]")
        self.page.wait_for_timeout(220)
        self.samples += resting((self.corner[0] + x) * ratio, (self.corner[1] + y) * ratio, since, since + 200)

    def read(self, pane, word):
        self.look(*self.find(pane, word))

    def report(self, project, count):
        """Give the decisions, once the log of so many has reached the project."""
        for _ in range(150):
            self.page.wait_for_timeout(200)
            file = recording(project.folder / "eye.csv", [*self.samples, (self.page.evaluate("Date.now()"), "", "")])
            with suppress(InputError):
                if len(decisions := project.gaze.report(file).decisions) >= count:
                    return decisions
        pytest.fail(f"The log has only {project.gaze.report(file).decisions}")


@pytest.fixture
def studied(demo, sheet):
    lines = ["A dog sleeps by the window.", *(f"The owner wrote Line{i} here." for i in range(40)), "A horse waits."]
    demo.import_files(sheet({"id": "long", "title": "Untitled", "description": " ".join(lines)}))
    demo.propose()
    with reviewing(demo.folder, options=["--gaze"]) as (address, _):
        yield demo, f"{address}?work=long"


def test_looks_follow_scrolling_dialogs_other_pages_and_a_moved_window_on_a_dense_screen(browser, studied):
    project, address = studied
    screen = ["--screen-info={3600x2400 devicePixelRatio=2}", "--window-size=1366,800", "--window-position=70,40"]
    with browser.browser_type.launch(executable_path=CHROMIUM, args=screen) as dense:
        page, faults = dense.new_page(no_viewport=True), []
        page.on("pageerror", faults.append)
        page.goto(address)
        expect(page.locator("#study-mode")).to_contain_text("Study mode is on")
        expect(page.locator("#title")).to_have_text("Untitled")
        assert page.evaluate("[devicePixelRatio, screenX]") == [2, 70]
        (reader := Reader(page)).place()

        reader.read("#passages", "dog")
        reader.read("#passages", "Line3")
        reader.read("#passages", "Line39")  # below the fold
        spot = reader.find("#passages", "Line3")
        page.mouse.move(*spot)
        page.locator("#passages").evaluate("pane => { scrolled = new Promise((done) => (pane.onscrollend = done)) }")
        page.mouse.wheel(0, reader.find("#passages", "Line8")[1] - spot[1])
        page.evaluate("scrolled.then(() => true)")
        reader.look(*spot)
        assert 0 < reader.find("#passages", "Line1")[1] < page.locator("#passages").bounding_box()["y"] - 8
        reader.read("#passages", "Line1")  # scrolled under the bar above its pane
        bar = page.locator("#text > .bar").inner_text()
        reader.read("#terms", "Canis")
        page.get_by_label("accept Canis").click()

        control = page.context.new_cdp_session(page)
        window = control.send("Browser.getWindowForTarget")["windowId"]
        for bounds, word in [({"left": 300, "top": 200}, "Line38"), ({"width": 1100, "height": 700}, "Line39")]:
            control.send("Browser.setWindowBounds", {"windowId": window, "bounds": bounds})
            reader.place()
            page.locator("#passages").evaluate("pane => pane.scrollTo(0, pane.scrollHeight)")
            reader.read("#passages", word)
        spot = reader.find("#passages", "Line39")
        page.keyboard.press("?")
        reader.read("#dialog", "broader")
        reader.read("#terms", "Equus")  # behind the dialog
        page.keyboard.press("Escape")
        for name, value in [("hidden", "true"), ("hasFocus", "() => false")]:  # Playwright keeps every tab in front
            page.evaluate(f"void Object.defineProperty(document, '{name}', {{value: {value}, configurable: true}})")
            page.evaluate("dispatchEvent(new Event('visibilitychange'))")
            reader.look(*spot)
            page.evaluate(f"delete document.{name}; dispatchEvent(new Event('focus'))")
        page.keyboard.press("g")
        expect(page.locator(".card").first).to_be_visible()
        reader.look(*spot)
        page.go_back()
        page.get_by_label("reject Equus").click()
        dogs, horses = reader.report(project, 2)
        expect(page.locator("#message")).to_have_text("Saved")

    assert not faults
    assert [look.word.text for look in dogs.looks if look.word.text not in bar] == ["dog", "Line3", "Line8", "Canis"]
    assert [(look.word.text, look.word.pane) for look in dogs.on_term] == [("dog", "text"), ("Canis", "terms")]
    assert dogs.seconds_since_first_look == (dogs.at - reader.samples[0][0]) / 1000
    assert dogs.seconds_on_term == 0.4
    assert [look.word.text for look in horses.looks] == ["Line38", "Line39", "broader"]
    assert (horses.decision.action, horses.seconds_since_first_look) == ("reject", None)


def test_fast_keys_are_all_logged_under_the_reviewer_who_pressed_them(browser, studied):
    project, address = studied
    with browser.new_page(viewport=LAPTOP) as page:
        page.goto(address.replace("long", "S03"))
        expect(page.locator("#position")).not_to_be_empty()
        (reader := Reader(page)).place()
        reader.read("#title", "Hunters")
        page.keyboard.type("3axax")
        made = reader.report(project, 7)
        assert [each.decision for each in made] == project.work("S03").decisions
        assert made[0].at == made[2].at and made[2].looks[0].word.text == "Hunters" and not made[3].looks
        page.locator("#reviewer").click()
        page.get_by_label("Your name").fill("Bo")
        page.keyboard.press("Enter")
        expect(page.locator("#reviewer")).to_have_text("Bo")
        page.wait_for_timeout(300)
        reader.samples.clear()
        reader.read("#title", "Snow")
        page.get_by_role("button", name="Done").click()
        assert [(each.decision.reviewer, each.decision.action) for each in reader.report(project, 1)] == [
            ("Bo", "done")
        ]


def test_without_study_mode_the_page_gets_none_of_it(browser, demo):
    with reviewing(demo.folder) as (address, _), browser.new_page(viewport=LAPTOP) as page:
        frames = []
        page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
        page.goto(address)
        expect(page.locator("#position")).not_to_be_empty()
        page.keyboard.press("a")
        expect(page.locator("#message")).to_have_text("Saved")
    received = b"".join(frames)
    assert b"class App" in received and b"study-mode" not in received and not demo.gaze.sittings()
