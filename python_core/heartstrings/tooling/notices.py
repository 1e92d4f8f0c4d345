"""The notices of other people's code that is inside CPython and inside compiled wheels."""

import json
import re
import sys
from importlib.metadata import distribution, version
from pathlib import Path
from textwrap import dedent, indent

from heartstrings.tooling.cache import cached
from heartstrings.tooling.shell import run

# conda-forge's packages hold no source for these. Each has its holders, and its licence's SPDX id.
_C_CODE = {
    "Mersenne Twister": ("1997-2002 Makoto Matsumoto and Takuji Nishimura", "BSD-3-Clause"),
    "getaddrinfo and getnameinfo": ("1995-1998 WIDE Project", "BSD-3-Clause"),
    "cfuhash": ("2005 Don Owens", "BSD-3-Clause"),
    "Dynamic annotations": ("2008-2009 Google Inc.", "BSD-3-Clause"),
    "kqueue": ("2000 Doug White, 2006 James Knight, 2007 Christian Heimes", "BSD-2-Clause"),
    "Global Unbounded Sequences": ("2019-2020 Jeffrey Roberson", "BSD-2-Clause"),
    "SipHash": ("2013 Marek Majkowski", "MIT"),
    "mimalloc": ("2018-2023 Microsoft Corporation, Daan Leijen", "MIT"),
    "HACL*": ("2016-2023 INRIA, CMU, Microsoft Corporation and HACL* Contributors", "MIT"),
    "uuencode and uudecode": ("1994 Lance Ellinghouse", "HPND"),
    "strtod and dtoa": ("1991, 2000, 2001 Lucent Technologies; by David M. Gay", "dtoa"),
    "The Unicode Character Database": ("1991-2025 Unicode, Inc.", "Unicode-3.0"),
}
MICROSOFT = """\
vcruntime140.dll and vcruntime140_1.dll are Microsoft Distributable Code, Copyright (c) Microsoft
Corporation. So is the code that Microsoft's linker has put into each .exe, .dll and .pyd file here.

They are passed on unchanged, as a part of Python for Windows. Whoever passes them on again must
keep to Microsoft's terms for Distributable Code, and have distributors and players do so too:
leave Microsoft's notices as they are, claim no endorsement by Microsoft, ship the code only for
Microsoft's platforms, and put it in nothing malicious, deceptive or unlawful.

That is a summary. The conditions, as Python's own Windows builds carry them:
https://github.com/python/cpython/blob/main/PC/crtlicense.txt
"""
"""Replaces the licence in conda-forge's package, which covers installing and not redistributing."""
_HAS_OWN_TERMS = re.compile(r"Permission (to use|is hereby)|Redistribution and use|SPDX-File")
# conda-forge writes this for a crate in which it finds no file with the licence's text.
_MISSING_TEXT = re.compile(r"^(  - license: (.+)\n    text: )NOT FOUND$", re.MULTILINE)
_COMMENT_OR_TEXT = re.compile(r'(?:^#.*\n)+|"""[\s\S]*?"""', re.MULTILINE)


def standard_text(licence: str) -> str:
    """The text of a licence by its SPDX id, or "" if the `spdx` package lacks it."""
    id = licence.partition(" WITH ")[0].removesuffix("-or-later").removesuffix("-only")
    file = Path(str(distribution("spdx").locate_file(f"spdx/data/{id}.txt")))
    return file.read_text("utf-8") if file.is_file() else ""


def write_for_python(library: Path, licences: Path) -> None:
    """Writes the notices of CPython's C code, and those that compiling strips from `library`."""
    parts = ["Software inside CPython. More: https://docs.python.org/3/license.html"]
    for name, (holders, licence) in _C_CODE.items():
        terms = f"{licence}, https://spdx.org/licenses/{licence}.html"
        parts.append(f"{name}\nCopyright (c) {holders}\nLicence: {terms}")
    for licence in dict.fromkeys(licence for _, licence in _C_CODE.values()):
        if text := standard_text(licence) or _text_among_crates(licence):
            parts.append(f"== {licence} ==\n{text}")
    for module in sorted(library.rglob("*.py")):
        found = _COMMENT_OR_TEXT.findall(module.read_text("utf-8", "replace"))
        if any(map(_HAS_OWN_TERMS.search, found)):
            kept = (text for text in found if "Copyright" in text or _HAS_OWN_TERMS.search(text))
            parts.append("\n".join([f"== {module.relative_to(library).as_posix()} ==", *kept]))
    (licences / "python-incorporated.txt").write_text("\n\n".join(parts) + "\n", "utf-8")


def write_for_crates(packages: Path, licences: Path) -> None:
    """Writes the notices of the Rust crates that are compiled into pydantic-core.

    Its wheel at most lists them. Their licences' texts are in conda-forge's nearest build of it.
    """
    texts = _MISSING_TEXT.sub(_with_standard_text, _crate_licences())
    (licences / "pydantic_core-crate-licences.txt").write_text(texts, "utf-8")
    for listing in packages.glob("pydantic_core-*.dist-info/sboms/*.json"):
        lines = (
            f"{crate['name']} {crate['version']}; {crate.get('author', 'its authors')}; "
            + ", ".join(licence.get("expression", "") for licence in crate.get("licenses", []))
            for crate in json.loads(listing.read_bytes())["components"]
        )
        (licences / "pydantic_core-crates.txt").write_text("\n".join(lines) + "\n", "utf-8")


def _crate_licences() -> str:
    release = version("pydantic-core")

    def download(folder: Path) -> None:
        run(sys.executable, "-m", "heartstrings.tooling.conda", "pydantic-core", release, folder)

    return (cached(f"crates-{release}", download) / "THIRDPARTY.yml").read_text("utf-8")


def _with_standard_text(missing: re.Match[str]) -> str:
    text = standard_text(missing[2]) or f"https://spdx.org/licenses/{missing[2]}.html"
    return f"{missing[1]}|\n{indent(text.strip(), ' ' * 6)}"


def _text_among_crates(licence: str) -> str:
    """The text as a crate has it, less that crate's own copyright line; or ""."""
    heading = rf"^  - license: {re.escape(licence)}\n    text: \|.*\n"
    found = re.search(heading + r"((?: {6}.*\n|\n)+)", _crate_licences(), re.MULTILINE)
    return re.sub(r"(?m)^Copyright ©.*\n+", "", dedent(found[1])) if found else ""
