# hosting.sh - sourced by the shell tests that run a host and its joiners by scenarios.
# shellcheck shell=sh
. "$WHIRL_SOURCE/tests/support/shell.sh"
export XDG_CACHE_HOME="$scratch/cache"
host=''
trap '[ -z "$host" ] || kill "$host" 2>/dev/null || true; rm -rf "$scratch"' EXIT

# host ARGUMENT...: starts `whirl share`, which writes to host.log, and sets `invitation`.
host() {
    rm -f invitation
    "$WHIRL" share --name Host "$@" >invitation 2>host.log &
    host=$!
    until grep -qs '^whirl://' invitation; do
        kill -0 "$host" 2>/dev/null || fail "the host has ended: $(cat host.log)"
        sleep 0.02
    done
    invitation=$(cat invitation)
}

# join STATUS NAME LINE...: joins with no copy, and does what the lines say.
join() {
    wanted=$1 name=$2
    shift 2
    lines joiner.scenario "$@"
    whirl "$wanted" join "$invitation" --name "$name" --scenario joiner.scenario
}

host_ends() {
    wait "$host" || fail "the host has failed: $(cat host.log)"
    host=''
}
