"""The workbench in Chromium, beside the program. Run it with a Python that has Playwright."""

import json
import re
import shutil
import statistics

from playwright.sync_api import Page, sync_playwright

from common import ROOT, corpus, duration, header, print_machine, records, require, row

PAGE = ROOT / "target/web/bincube.html"
FIRST_VERDICT = "() => document.querySelector('#verdict[data-verdict=unique]') && performance.now()"
# From the action until the verdict has gone and come again, by the page's own clock.
TIMED = """([text, key]) => new Promise((resolve) => {
  const [verdict, start] = [document.querySelector("#verdict"), performance.now()];
  const watch = new MutationObserver(() => {
    if (verdict.dataset.verdict === "solving") return;
    watch.disconnect();
    const engines = ["#ilp", "#dlx"].map((id) => Number(document.querySelector(id).dataset.seconds));
    resolve([verdict.dataset.verdict, (performance.now() - start) / 1000, engines[0] + engines[1]]);
  });
  addEventListener("workchange", () => watch.observe(verdict, { attributes: true }), { once: true });
  if (key) return document.querySelector("#board").dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  document.querySelector("#pasted").value = text;
  document.querySelector("#read").click();
})"""
LESSON = """() => new Promise((resolve) => {
  const [reader, start] = [document.querySelector("#reader"), performance.now()];
  const report = () => resolve([(performance.now() - start) / 1000, reader.querySelector("iframe").srcdoc]);
  new MutationObserver(report).observe(reader, { attributeFilter: ["open"] });
  document.querySelector("#lesson").click();
})"""


def opened(page: Page) -> float:
    page.goto(PAGE.as_uri(), wait_until="commit")
    return float(page.wait_for_function(FIRST_VERDICT).json_value()) / 1000


def opened_once(page: Page) -> float:
    seconds = opened(page)
    page.close()
    return seconds


def killers_lesson(page: Page) -> float:
    opened(page)
    page.click("#gallery [value=Killer]")
    page.wait_for_function("() => document.querySelector('#title').value === 'Killer'")
    page.wait_for_function(FIRST_VERDICT)
    seconds, lesson = page.evaluate(LESSON)
    page.close()
    text = re.sub("<script.*?</script>", "", lesson, flags=re.DOTALL)
    require(text.count("than that of") == 2, "the lesson's LP figures")
    return float(seconds)


def main() -> None:
    lines = corpus("variants/setters.jsonl")
    print_machine()
    header("what", "median", "worst")

    def report(what: str, seconds: list[float]) -> None:
        row(what, duration(statistics.median(seconds)), duration(max(seconds)))

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        report(
            f"opening the file of {PAGE.stat().st_size / 1e6:.1f} MB, to its first verdict",
            [opened_once(browser.new_page()) for _ in range(5)],
        )
        report("the killer's lesson", [killers_lesson(browser.new_page()) for _ in range(5)])
        page, edits = browser.new_page(), []
        opened(page)
        for line in corpus("sudoku/formats/hodoku_batch.txt"):
            page.evaluate(TIMED, [line.split()[0], ""])
            keys = ["5" if line[0] != "5" else "6", "Delete", "7"]
            edits += [page.evaluate(TIMED, ["", key])[1] for key in keys]
        report("from typing a clue of a newspaper puzzle to the verdict", edits)
        answers = [page.evaluate(TIMED, [line, ""]) for line in lines]
    for line, (verdict, _, _) in zip(lines, answers, strict=True):
        require(verdict == json.loads(line)["verdict"], f"the workbench says {verdict} of {line[:60]}")
    report("`setters`: from pasting to the verdict", [answer[1] for answer in answers])
    report("`setters`: both engines", [answer[2] for answer in answers])
    solved = records("solve --threads 1", lines)
    in_program = [sum(each["seconds"] for each in one["engines"].values()) for one in solved]
    report("`setters`: both engines in the program", in_program)


if __name__ == "__main__":
    main()
