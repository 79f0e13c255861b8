"""Writes the licence notices of everything inside the wheel or the page: `notices.py wheel|page FILE`.

The texts are the ones that each crate ships, so this needs no network and no other tool than Cargo.
"""

import json
import re
import subprocess
import sys
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[1]
# These ask only for a notice. Read a licence before you add it.
ACCEPTED = {"Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "BSL-1.0", "MIT", "Unicode-3.0", "Zlib"}
LICENCE_FILE = re.compile(r"licen[cs]e|unlicense|copying|copyright|notice|third_party_notices", re.IGNORECASE)
NOT_COMPILED = {"docs", "highspy-extras", "tests"}
PREFACE = """\
bincube is under the MIT licence or the Apache License 2.0, at your choice. It holds the work of others,
which is listed here, and followed by the licence texts. Where a part ships no text, the standard text of
its licence applies, with the authors named here as the holders of the copyright.

The compilers add their runtime libraries: Rust's (MIT OR Apache-2.0, by the Rust Project Contributors),
LLVM's (Apache-2.0 WITH LLVM-exception) and, in the workbench, Emscripten's with musl (both MIT).
"""


@dataclass
class Part:
    name: str
    licence: str
    origin: str
    folder: Path

    def texts(self) -> Iterator[tuple[str, str]]:
        """Subfolders count too: they hold bundled work, such as HiGHS's `extern` and the DejaVu fonts."""
        for path in sorted(self.folder.rglob("*")):
            place = path.relative_to(self.folder)
            if LICENCE_FILE.match(path.name) and path.is_file() and NOT_COMPILED.isdisjoint(place.parts):
                yield f"{self.name}: {place.as_posix()}", path.read_text("utf-8")


def is_accepted(licence: str) -> bool:
    """Whether an SPDX expression can be met with accepted licences alone. Older crates write `/` for OR."""
    while group := re.search(r"\(([^()]*)\)", licence):
        licence = licence.replace(group[0], "MIT" if is_accepted(group[1]) else "refused")
    choices = re.split(" OR |/", licence)
    return any(all(name.strip() in ACCEPTED for name in choice.split(" AND ")) for choice in choices)


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=ROOT, encoding="utf-8")


def crate(package: dict[str, Any]) -> Part:
    authors = ", ".join(author.split(" <")[0] for author in package["authors"]) or "its contributors"
    origin = f"by {authors} {package['repository'] or ''}".strip()
    name = f"{package['name']} v{package['version']}"
    return Part(name, package["license"] or "none", origin, Path(package["manifest_path"]).parent)


def parts_of(product: str) -> list[Part]:
    packages = json.loads(cargo("metadata", "--format-version=1"))["packages"]
    crates = [crate(package) for package in packages if package["source"]]
    selection = {
        "wheel": ["--package=bincube-python"],
        "page": ["--package=bincube-web", "--target=wasm32-unknown-unknown"],
    }
    tree = cargo("tree", *selection[product], "--edges=normal,no-proc-macro", "--prefix=none")
    linked = {" ".join(line.split()[:2]) for line in tree.splitlines()}
    parts = [part for part in crates if part.name in linked]

    (bindings,) = (part for part in crates if part.name.startswith("highs-sys "))
    parts.append(Part("HiGHS", "MIT", "by the HiGHS team https://highs.dev", bindings.folder / "HiGHS"))
    if product == "page":
        folder = ROOT / "target/highs-js/node_modules/highs"
        package = json.loads((folder / "package.json").read_text("utf-8"))
        # Its HiGHS is older than the crate's, and still has this reader.
        origin = f"{package['homepage']} with filereaderlp (MIT), Copyright (c) 2020 Michael Feldmeier"
        parts.append(Part(f"highs-js v{package['version']}", package["license"], origin, folder))
    return parts


def notices(parts: list[Part]) -> str:
    if refused := [f"{part.name} ({part.licence})" for part in parts if not is_accepted(part.licence)]:
        sys.exit(f"notices: no accepted licence for {', '.join(refused)}")

    texts = [(f"bincube: {name}", (ROOT / name).read_text("utf-8")) for name in ("LICENSE-MIT", "LICENSE-APACHE")]
    texts += [text for part in parts for text in part.texts()]
    # Texts that differ only in spacing are printed once, under the names of all their files.
    copies: dict[str, tuple[list[str], str]] = {}
    for name, text in texts:
        copies.setdefault("".join(text.split()), ([], text))[0].append(name)

    sections = [PREFACE, "".join(f"{part.name} ({part.licence}), {part.origin}\n" for part in parts)]
    for names, text in copies.values():
        sections.append("\n".join(["=" * 80, *names, "-" * 80, textwrap.dedent(text).strip("\n"), ""]))
    return "\n".join(sections)


def main() -> None:
    if len(sys.argv) != 3 or sys.argv[1] not in ("wheel", "page"):
        sys.exit("usage: notices.py wheel|page FILE")
    text, file = notices(parts_of(sys.argv[1])), Path(sys.argv[2])
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    main()
