"""Every view, in Chromium, against a real server."""

import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tacitqa.formats.squad import read_examples

# From an empty data folder, a view's first request converts a model.
PATIENCE = 300_000
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    found = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    program = next(found, None)
    assert program, "these tests need chromium or google-chrome on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])


@pytest.fixture
def page(browser, server):
    """A page that must end with no script error, no refused load and no dialog."""
    faults = []
    with browser.new_context(base_url=server.address) as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
        yield page
    assert not faults


def shown(page, selector):
    return page.locator(f"{selector}:visible")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    page.wait_for_selector("[aria-busy]", state="detached")


def write(page, **fields):
    for name, text in fields.items():
        shown(page, f"[name={name}]").fill(text)


def test_ask_draws_the_chain_and_shows_the_reader_alone(page):
    page.goto("/")
    press(page, "Mount Fuji")
    expect(shown(page, ".answer")).to_have_text("white")
    chain = [re.compile(each) for each in ("snow$", r"snow color white\d+% starter", "white$")]
    expect(shown(page, ".chain li")).to_have_text(chain)
    expect(shown(page, ".article mark")).to_have_text("snow")
    expect(shown(page, ".article")).to_have_text(page.get_by_label("Article").input_value())
    page.get_by_role("switch").check()
    expect(shown(page, ".reader-alone b")).to_have_text(re.compile("snow|no answer"))
    for example, answer in {
        "Other words": "Ida",
        "A comparison": "piano",
        "The text wins": "pink",
        "No guessing": "No answer",
    }.items():
        press(page, example)
        expect(shown(page, ".answer")).to_contain_text(answer)


def test_ask_by_keyboard_with_an_error_beside_its_field(page):
    page.goto("/")
    shown(page, ".brand").focus()
    expect(shown(page, "h1")).to_be_visible()
    for _ in range(6):
        page.keyboard.press("Tab")
    text = "🎉🎉 What a day. 🎈 Ida sang."
    page.keyboard.insert_text(text)
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    question = page.get_by_role("textbox", name="Question")
    expect(question).to_have_accessible_description("The question is empty")
    page.keyboard.type("Who sang?\n")
    expect(shown(page, "mark")).to_have_text("Ida")
    expect(shown(page, ".article")).to_have_text(text)
    expect(shown(page, ".error")).to_have_count(0)


def test_dropped_files_and_markup_stay_text(page, markup):
    page.goto("/")
    expect(shown(page, "h1")).to_be_visible()
    name, text = f"{markup}.txt", f"{markup}\n\nOmar painted the gate. <script>alert(2)</script>"
    dropped = page.evaluate_handle(
        """files => {
            const transfer = new DataTransfer();
            for (const [name, text] of files) transfer.items.add(new File([text], name));
            return transfer;
        }""",
        [["lunch.txt", "Lunch is at noon."], [name, text], ["scan.pdf", "torn"]],
    )
    page.dispatch_event("#text", "drop", {"dataTransfer": dropped})
    expect(shown(page, ".error")).to_have_text("scan.pdf: is a damaged PDF")
    write(page, question="Who painted the gate?")
    press(page, "Ask")
    expect(shown(page, ".article")).to_have_text(text)
    expect(page.get_by_role("heading", name=f"Evidence in {name}")).to_be_visible()
    expect(page.locator("main img, main script")).to_have_count(0)

    for each in (name, "lunch.txt"):
        press(page, f"Remove {each}")
    page.get_by_role("link", name="Graph").click()
    write(page, term="zorblet")
    press(page, "Look up")
    expect(shown(page, ".facts td a")).to_have_text([markup])
    shown(page, ".neighborhood a").click()
    expect(shown(page, ".empty")).to_contain_text(markup)
    expect(page.locator("main img")).to_have_count(0)


def test_graph_by_sense_through_a_neighbor_and_back(page):
    page.goto("/#graph")
    press(page, "crane")
    expect(shown(page, ".neighborhood")).to_contain_text("steel")
    page.get_by_role("button", name="wading bird").click()
    expect(shown(page, ".facts")).not_to_contain_text("steel")
    page.get_by_role("link", name="category bird").click()
    expect(shown(page, ".neighborhood > b")).to_have_text("bird")
    page.go_back()
    expect(shown(page, ".neighborhood > b")).to_have_text("crane")
    press(page, "snow to water")
    expect(shown(page, ".chain .triple").last).to_contain_text("water")


def test_generate_marks_the_change_and_downloads(page, squad_file, tmp_path):
    page.goto("/#generate")
    press(page, "Generate")
    expect(shown(page, "[data-field=file] .error")).to_contain_text("Choose a file")
    page.locator("[name=file]").set_input_files(squad_file)
    press(page, "Generate")
    pair = shown(page, ".pairs li").filter(has_text="Who bought the couch?").first
    [old], [new] = pair.locator("del").all_inner_texts(), pair.locator("ins").all_inner_texts()
    assert old in ("bought", "couch")
    with page.expect_download() as download:
        press(page, "CSV")
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)
    questions = [example.question for example in read_examples(saved)]
    assert questions[0] == "Who bought the couch?".replace(old, new)
    expect(shown(page, ".pairs li")).to_have_count(len(questions))


def test_sense_shows_what_the_server_judged(page):
    page.goto("/#sense")

    def judge(task, example):
        page.get_by_role("link", name=task).click()
        with page.expect_response("**/api/sense/*") as reply:
            press(page, example)
        return reply.value.json()

    verdict = "Makes sense" if judge("Check", "An elephant")["makes_sense"] else "Against common"
    expect(shown(page, ".answer")).to_contain_text(verdict)
    for task, example, key in [
        ("Compare", "Breakfast", "statement"),
        ("Entail", "A pet", "label"),
        ("Choose", "A spill", "answer"),
        ("Explain", "Pick a reason", "answer"),
    ]:
        expected = judge(task, example)[key]
        expect(shown(page, ".chosen")).to_contain_text(expected)
    written = judge("Explain", "Write reasons")
    expect(shown(page, ".ranking li")).to_have_text(written["reasons"])
    expect(shown(page, ".fact")).to_have_count(len(written["facts"]))
    write(page, statement="12 + 7")
    press(page, "Explain")
    expect(shown(page, "[data-field=statement] .error")).to_contain_text("numbers")


def test_a_slow_request_shows_progress_and_can_be_stopped(page):
    page.goto("/")
    step = {"description": "Preparing a model", "done": 1, "total": 4}
    expect(shown(page, "h1")).to_be_visible()
    page.route("**/api/ask", lambda route: None)
    page.route("**/api/status*", lambda route: route.fulfill(json={"steps": [step]}))
    page.get_by_role("button", name="Mount Fuji").click()
    expect(shown(page, ".working")).to_contain_text("Preparing a model")
    expect(shown(page, "progress")).to_have_attribute("value", "0.25")
    press(page, "Stop")
    expect(shown(page, ".empty")).to_be_visible()


def test_every_view_fits_a_phone_in_the_dark(page):
    page.set_viewport_size({"width": 340, "height": 700})
    page.emulate_media(color_scheme="dark")
    for view in ("ask", "graph", "generate", "sense", "api"):
        page.goto(f"/#{view}")
        expect(page.locator(f"#{view}-view")).to_be_visible()
        if view != "api":
            shown(page, ".chip").first.click()
            page.wait_for_selector("[aria-busy]", state="detached")
        expect(shown(page, ".result .card:not(.working)").first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 340, view
    background = page.evaluate("getComputedStyle(document.body).backgroundColor")
    assert max(map(int, re.findall(r"\d+", background))) < 40
    expect(shown(page, ".endpoints")).to_contain_text("/api/sense/choose")


def test_the_page_asks_for_the_token(page, private_server):
    page.goto(private_server.address)
    page.get_by_label("Token", exact=True).fill("wrong")
    press(page, "Continue")
    expect(shown(page, "dialog .error")).to_contain_text("isn’t this server’s token")
    page.get_by_label("Token", exact=True).fill("open-sesame")
    press(page, "Continue")
    write(page, question="Where is the key?")
    press(page, "Ask")
    expect(shown(page, "mark")).to_contain_text("blue pot")
