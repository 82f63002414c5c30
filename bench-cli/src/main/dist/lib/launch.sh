# shellcheck shell=sh disable=SC2154 # The script that reads this one sets the variables.
# Starts the JVM, for bin/bench and for the launcher in the sources. Honours JAVA_HOME and JAVA_OPTS.
# $lib is this folder, $jar the program, and $build a folder under $builds for what is kept of this very jar.

fail() {
  echo "bench: $1" >&2
  exit 3
}

if [ -n "${JAVA_HOME:-}" ]; then
  java=$JAVA_HOME/bin/java
  [ -x "$java" ] || fail "JAVA_HOME is $JAVA_HOME, which has no bin/java"
else
  java=$(command -v java) || fail "needs Java, 17 or newer: install one, or set JAVA_HOME"
fi

# Work is done aside and renamed into place, so launchers that run at once need no lock.
make_scratch() {
  mkdir -p "$builds" && scratch=$(mktemp -d "$builds/scratch.XXXXXX") || return
  trap 'rm -rf "$scratch"' EXIT
  trap 'exit 130' HUP INT TERM
}

# Archives the classes that the usual commands load, which about halves start-up. An empty file marks a JVM that cannot.
# From JDK 25 an ahead-of-time cache holds them already linked, and with their profiles, which is faster still.
archive_classes() (
  mkdir -p "$build" && make_scratch || return 0
  cd "$scratch" || return 0
  if "$java" -XX:+UseSerialGC -XX:AOTCacheOutput=classes.aot -cp "$jar" dev.lagbench.cli.Training && [ -s classes.aot ]; then
    mv -f classes.aot "$cache"
    return 0
  fi
  "$java" -XX:DumpLoadedClassList=classes.txt -cp "$jar" dev.lagbench.cli.Training || true
  "$java" -Xshare:dump -XX:SharedClassListFile=classes.txt -XX:SharedArchiveFile=classes.jsa -cp "$jar" || : >classes.jsa
  mv -f classes.jsa "$archive"
) >/dev/null 2>&1 </dev/null

launch() {
  command=${1:-}
  # shellcheck disable=SC2012 # The listing is only a fingerprint of the JVM, and of where the jar is.
  archive=$build/classes-$(LC_ALL=C TZ=UTC ls -lLi "$java" "$jar" | cksum | tr ' ' -).jsa
  cache=${archive%.jsa}.aot
  [ -f "$cache" ] || [ -f "$archive" ] || archive_classes || true

  # JAVA_OPTS is split into words, but never expanded as file names.
  set -f
  # shellcheck disable=SC2086
  set -- ${JAVA_OPTS:-} -jar "$jar" "$@"
  options="${JAVA_OPTS:-} ${JDK_JAVA_OPTIONS:-} ${JAVA_TOOL_OPTIONS:-} ${_JAVA_OPTIONS:-} "
  # The JVM refuses a cache beside the user's own options for sharing classes.
  case $options in
    *-Xshare* | *-XX:Shared* | *-XX:DumpLoaded* | *-XX:AOT* | *-XX:ArchiveClasses*) ;;
    *) [ ! -s "$cache" ] || set -- "-XX:AOTCache=$cache" "$@" ;;
  esac
  [ ! -s "$archive" ] || set -- "-XX:SharedArchiveFile=$archive" "$@"

  # The JVM refuses two collectors, so ours gives way to the user's. A small nursery has fewer pages to fault in.
  case $options in
    *-XX:+Use*GC[[:space:]]*) ;;
    *) set -- -XX:+UseSerialGC -Xmn32m "$@" ;;
  esac

  # Java cannot tell for each stream whether it is a terminal.
  if [ -t 1 ]; then out=true; else out=false; fi
  if [ -t 2 ]; then err=true; else err=false; fi

  # In an ASCII locale, as in most containers, the JVM cannot open a file whose name has other letters.
  if [ "$(locale charmap 2>/dev/null)" = ANSI_X3.4-1968 ]; then
    export LC_ALL=C.UTF-8
  fi

  set -- "@$lib/jvm.options" "-Dlagbench.terminal.out=$out" "-Dlagbench.terminal.err=$err" "$@"

  # A short job is faster on the first compiler alone. CompilerChoice.java exits with 75 where the job is not short.
  # Someone who chooses the compilers, or attaches a debugger or a profiler, gets one JVM.
  case $command:$options in
    *Tiered* | *-agent* | *-javaagent* | *-Xrun* | *FlightRecording*) ;;
    run:* | compare:*)
      status=0
      "$java" "@$lib/first-compiler.options" "-Dlagbench.launcher=$$" "$@" || status=$?
      [ "$status" = 75 ] || exit "$status"
      ;;
  esac
  exec "$java" "$@"
}
