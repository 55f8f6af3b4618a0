"""Holds generated headers against tables of what mc.exe's define.

usage: compare_symbols.py ETWKIT DATA SCRATCH
"""

import csv
import re
import subprocess
import sys
from pathlib import Path


def read_table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def differences(header: str, symbols: list[dict[str, str]]) -> list[str]:
    """The names that are missing, or have another value or number of arguments."""
    words = set(re.findall(r"\w+", header))
    numbers = {
        (name, int(value, 16))
        for name, value in re.findall(r"^#define (\w+) (0x[0-9a-f]+)", header, re.M)
    }
    # Where providers share a symbol, mc.exe defines it twice, and etwkit numbers the second.
    macros = {
        (spelling, len(re.findall(r"\w+", parameters)))
        for name, parameters in re.findall(r"^#define (\w+)\((.*?)\)", header, re.M)
        for spelling in (name, re.sub(r"_2(?=_AssumeEnabled$|$)", "", name))
    }

    def agrees(kind: str, name: str, value: str) -> bool:
        if kind.endswith("_macro"):
            return (name, int(value)) in macros
        return (name, int(value, 16)) in numbers if value.startswith("0x") else name in words

    return [row["name"] for row in symbols if not agrees(**row)]


def main(etwkit: str, data: Path, scratch: Path) -> int:
    compared = 0
    for row in read_table(data / "expect/mc.tsv"):
        manifest = data / row["manifest"]
        table = data / f"expect/mc/{manifest.parent.name}.symbols.tsv"
        if not table.exists():
            continue
        options = ["-um", "-z", "made", "-h", str(scratch), "-r", str(scratch)]
        subprocess.run([etwkit, "mc", *options, str(manifest)], check=True, capture_output=True)
        if wrong := differences((scratch / "made.h").read_text(), read_table(table)):
            print(f"{manifest}: these differ from mc.exe's: {', '.join(wrong)}")
            return 1
        compared += 1
    print(f"{compared} headers have mc.exe's symbols")
    return 0 if compared else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])))
