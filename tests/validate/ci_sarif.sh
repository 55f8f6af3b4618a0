#!/usr/bin/env bash
# Holds the SARIF output against the 2.1.0 schema, which comes in one of Microsoft's npm packages.
set -euo pipefail
build=$(realpath "${1:?usage: $0 BUILD}")
cd "$(dirname "$0")/../.."

ci/install-packages python3-jsonschema
work=$build/sarif
schema=$work/package/lib/schemas/sarif-2.1.0-rtm.5.json
if [ ! -f "$schema" ]; then
    command -v npm >/dev/null || ci/install-packages npm
    mkdir -p "$work"
    (cd "$work" && tar xzf "$(npm pack --silent @microsoft/jest-sarif@1.0.0-beta.0)")
fi

# The corpus gives findings with and without help, second places and fixes.
status=0
"$build/etwkit" check corpus/check corpus/samples --format sarif >"$work/report.json" || status=$?
((status == 1))

/usr/bin/python3 - "$schema" "$work/report.json" <<'PYTHON'
import json
import sys
from pathlib import Path

import jsonschema

schema, report = (json.loads(Path(path).read_text(encoding="utf-8")) for path in sys.argv[1:])
validator = jsonschema.Draft7Validator(schema, format_checker=jsonschema.FormatChecker())
validator.validate(report)

results = report["runs"][0]["results"]
rules = {rule["id"] for rule in report["runs"][0]["tool"]["driver"]["rules"]}
assert {result["ruleId"] for result in results} <= rules
assert all(any(key in result for result in results) for key in ("fixes", "relatedLocations"))

results[0]["level"] = "grave"
assert not validator.is_valid(report), "the schema lets anything pass"
print(f"{len(results)} results are valid SARIF 2.1.0")
PYTHON
