# shellcheck shell=sh disable=SC2154,SC2015,SC3013
# Starts the JVM on $jar, with a class-data archive kept in the folder $archives. Both launchers end by sourcing this.
# JAVA_OPTS and SMPI_REPLAY_OPTS come after our own options, and so override them.
java=$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}java") || {
  echo "error: smpi-replay needs Java 17 or later, in JAVA_HOME or on the PATH" >&2
  exit 2
}

# Java takes the encoding of file names from the locale, and in the C locale cannot open those beyond ASCII.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
  C | POSIX) if [ -n "${LC_ALL-}" ]; then export LC_ALL=C.UTF-8; else export LC_CTYPE=C.UTF-8; fi ;;
  C.UTF-8) ;;
  *) case $(locale charmap 2>&1) in locale:*) export LC_ALL=C.UTF-8 ;; esac ;; # one that is not installed acts as C
esac

# A replay is one thread making short-lived objects, which suits the serial collector. That may at any time enlarge the young
# generation to its share of the old one, used or not, so the share is small.
case "${JAVA_TOOL_OPTIONS-} ${JDK_JAVA_OPTIONS-} ${JAVA_OPTS-} ${SMPI_REPLAY_OPTS-}" in
  *-XX:+Use*GC*) options= ;;
  *) options="-XX:+UseSerialGC -XX:NewSize=64m -XX:NewRatio=10" ;;
esac
# A heap that starts larger costs nothing until it is used, and spares an all-to-all a full collection.
options="$options -XX:InitialRAMPercentage=3 -XX:MaxRAMPercentage=75 -XX:-UsePerfData -Xshare:auto -Xlog:disable"
# Picocli's classes are too old a version for the archive to hold them verified, and we load no code but our own jar's.
options="$options -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote"
# Mapping the archive at a random address would mean patching every pointer in it.
options="$options -XX:ArchiveRelocationMode=0"
# Most replays last a second or two, and wait for the optimising compiler. So it inlines less, and makes fewer passes over
# loops, most of which go over a route's few links. That costs long replays little.
options="$options -XX:FreqInlineSize=100 -XX:InlineSmallCode=1000 -XX:MaxInlineLevel=6"
options="$options -XX:LoopOptsCount=5"
# It takes only the hottest methods, and no loop apart from its method unless that runs for long.
options="$options -XX:Tier4InvocationThreshold=15000 -XX:Tier4MinInvocationThreshold=2000 -XX:Tier4CompileThreshold=40000"
options="$options -XX:Tier4BackEdgeThreshold=1000000 -XX:Tier4LoadFeedback=1"
# While it is busy, the other methods run without profiling, and seldom ask whether it is their turn.
options="$options -XX:Tier3DelayOn=0 -XX:Tier3DelayOff=0"
options="$options -XX:Tier2InvokeNotifyFreqLog=14 -XX:Tier2BackedgeNotifyFreqLog=17"
options="$options -XX:Tier3InvokeNotifyFreqLog=12 -XX:Tier3BackedgeNotifyFreqLog=15"
# A loop over the ranks runs once, and would be interpreted for 60,000 of them.
options="$options -XX:Tier3BackEdgeThreshold=5000"
# Huge pages, which only Linux knows of, save page faults.
if [ -d /sys/kernel/mm/transparent_hugepage ]; then options="$options -XX:+UseTransparentHugePages"; fi
if [ -t 2 ]; then options="$options -Dsmpireplay.terminal=true"; fi

# The archive holds parsed classes, and halves the start-up time. Its name is a checksum of this JVM's and this jar's
# directory entries, so a change to either makes a new one. The JVM checks it too, and silently does without a bad one.
make_archive() (
  mkdir -p "$archives" && draft=$(mktemp -d "$archives/draft.XXXXXX") || exit
  trap 'rm -rf "$draft"' EXIT
  trap exit INT TERM
  unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS
  export SMPI_REPLAY_CACHE="$draft"
  "$java" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:DumpLoadedClassList="$draft/classes" -cp "$jar" \
    org.smpireplay.cli.WarmUp "$draft" &&
    "$java" -Xshare:dump -XX:SharedClassListFile="$draft/classes" -XX:SharedArchiveFile="$draft/archive" -cp "$jar" ||
    : >"$draft/archive" # an empty one says not to try again
  find "$archives" -name '*.jsa' \( -mtime +30 -o ! -newer "$jar" \) -exec rm -f {} +
  if [ "$jar" -nt "$draft/archive" ]; then touch -r "$jar" "$draft/archive"; fi # a jar from a clock that runs ahead
  mv -f "$draft/archive" "$archive"
)
# shellcheck disable=SC2012
checksum=$(LC_ALL=C TZ=UTC0 ls -dinL "$java" "$jar" | cksum)
archive=$archives/${checksum%% *}.jsa
if [ ! -f "$archive" ] || [ "$jar" -nt "$archive" ]; then make_archive </dev/null >/dev/null 2>&1; fi
if [ -s "$archive" ]; then
  set -- -XX:SharedArchiveFile="$archive" -Dsmpireplay.launcher="$0" -cp "$jar" org.smpireplay.cli.Main "$@"
else
  case $("$java" -fullversion 2>&1) in
    *'"1.'* | *'"9'* | *'"1'[0-6]*)
      echo "error: $java is too old: smpi-replay needs Java 17 or later, in JAVA_HOME or on the PATH" >&2
      exit 2
      ;;
  esac
  set -- -Dsmpireplay.launcher="$0" -cp "$jar" org.smpireplay.cli.Main "$@"
fi

set -f
# shellcheck disable=SC2086
exec "$java" $options ${JAVA_OPTS-} ${SMPI_REPLAY_OPTS-} "$@"
