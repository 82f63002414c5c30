# shellcheck shell=bash disable=SC2034 # The scripts that read this one use the variables.
# Builds the program, and names what the benchmarks share.
export LC_ALL=C.UTF-8
benchmarks=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$(dirname "$benchmarks")
build=$benchmarks/target
bin=${JAVA_HOME:+$JAVA_HOME/bin/}
mkdir -p "$build"

"$root/bench" --version >&2
# The launcher keeps only its newest build.
jar=$(echo "$root"/target/launcher/build-*/bench.jar)

# Prints the least of REPEAT (default 2) timings, each printed by the command that is given.
best() {
  for ((repeat = 0; repeat < ${REPEAT:-2}; repeat++)); do
    "$@" || return
  done | sort -g | sed -n 1p
}

# Prints the wall-clock seconds of one whole bench process. A failed expectation is no failure here.
time_bench() {
  local TIMEFORMAT=%R
  { time (cd "$build" && "$root/bench" "$@" >/dev/null 2>&3); } 3>&2 2>&1 || (($? == 1))
}
