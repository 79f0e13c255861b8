"""Has the workbench judge two puzzles: `try_page.py PAGE BROWSER...`.

The release workflow runs it on each system. The browsers are Playwright's `chromium`, `firefox` and `webkit`.
CHROMIUM may name an installed program instead.
"""

import os
import sys
from pathlib import Path

from playwright.sync_api import Error, sync_playwright

page_file, *browsers = sys.argv[1:]
with sync_playwright() as playwright:
    for name in browsers:
        program = os.environ.get("CHROMIUM") if name == "chromium" else None
        browser = playwright[name].launch(executable_path=program)
        page = browser.new_page()
        errors: list[Error] = []
        page.on("pageerror", errors.append)
        page.goto(Path(page_file).resolve().as_uri())
        page.wait_for_selector("#verdict[data-verdict=unique]")
        page.set_input_files("#file", {"name": "empty.txt", "mimeType": "text/plain", "buffer": b"." * 16})
        page.wait_for_selector("#verdict[data-verdict=multiple]")
        assert not errors, errors
        print(f"The workbench solves in {name} {browser.version}.")
