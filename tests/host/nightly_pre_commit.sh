#!/bin/bash
# The hook definition works under pre-commit itself: it takes the three documents, and no other.
# shellcheck source=tests/host/common.sh
source "$(dirname "$0")/common.sh"
"$root/ci/install-packages" git pre-commit

export PATH=$build:$PATH PRE_COMMIT_HOME=$scratch/cache
git init -q project
cd project
cp "$root"/corpus/samples/{tea-shop.man,tea-shop.wprp} .
echo '<other/>' >other.xml
git add .
expect 'etwkit check\.+Passed' pre-commit try-repo "$root" etwkit-check --ref HEAD --all-files

cp "$root/corpus/samples/tea-shop-faulty.regions.xml" .
git add .
if pre-commit try-repo "$root" etwkit-check --ref HEAD --all-files >../report 2>&1; then
    fail "the hook passed a faulty regions file"
fi
expect 'malformed-guid' cat ../report
