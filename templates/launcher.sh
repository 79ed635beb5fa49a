#!/bin/sh
if [ -d "$0.runfiles" ]; then
  RUNFILES_DIR=$(cd "$0.runfiles" && pwd)
fi
export RUNFILES_DIR="${RUNFILES_DIR:-$TEST_SRCDIR}"
