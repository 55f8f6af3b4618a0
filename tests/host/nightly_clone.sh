#!/bin/bash
# A fresh clone builds and installs, and the result needs neither the clone nor its build tree.
# shellcheck source=tests/host/common.sh
source "$(dirname "$0")/common.sh"

umask 002
git clone --quiet "file://$root" clone
quietly cmake -S clone -B clone/build
quietly cmake --build clone/build --parallel "$(nproc)"
expect_main_job clone/build/etwkit
quietly cmake --install clone/build --prefix "$scratch/installed"
rm -rf clone
expect_main_job installed/bin/etwkit
