# shellcheck shell=sh
# Each line of input lists process ids. When the input ends, this kills those of the last whole line, with every process
# in their sessions, and removes the folder $1 if one is given.
trap '' HUP INT TERM
pids=
while read -r line; do
  pids=$line
done
for pid in $pids; do
  kill -s KILL -- "-$pid" "$pid"
done
if [ -n "$pids" ]; then
  for file in /proc/[0-9]*/stat; do
    read -r stat <"$file" || continue
    # After the name come the state, the parent, the group and the session.
    session=${stat##*) }
    session=${session#* * * }
    case " $pids " in
      *" ${session%% *} "*) kill -s KILL "${stat%% *}" ;;
    esac
  done
fi
[ -z "$1" ] || rm -rf -- "$1"
