#!/bin/sh
# Chat and pinned notes, their history, and what the others are told when the host leaves.
. "$WHIRL_SOURCE/tests/share/hosting.sh"
world w.wrl 'Viewpoint {} DEF Lid Transform { children Shape { geometry Box {} } }'

lines host.scenario 'say "first"' 'await-chat "Visitor: bye"'
host w.wrl --keep-notes --scenario host.scenario
join 0 "$(printf 'A\033[2Jnn')" 'await-chat "Host: first"' "say \"$(printf 'a\033]0;x\007b\342\200\256c') <b>%s\"" \
    'camera 0 0 5' 'step' 'pointer 320 240' 'pin "too thick"' 'await-chat "too thick"'
has host.log 'A�[2Jnn: a�]0;x�b�c <b>%s'
join 1 Critic 'pointer 1 1' 'pin "nothing"'
has err 'the pointer is on no part'
join 1 Critic "say \"$(printf '%0501d' 0)\""
has err 'from 1 to 500 characters'

# A flood is cut short, and its author is told.
{ seq -f 'say "flood %g"' 60 && echo 'wait 0.5'; } >flood.scenario
whirl 0 join "$invitation" --fps 1000 --scenario flood.scenario
has err 'refused by the host: messages came too fast'
has host.log 'flood 30'

join 0 Visitor 'await-chat "too thick"' 'say "bye"' 'await-people 1'
has err 'Host: first'
has err 'pinned note 1 on Lid: too thick'
has err 'The host has ended the session. You can still look around, but Scripts'
lacks err 'trying again'
host_ends

whirl 0 review w.wrl --list --json
python3 - <<'END' || fail 'the kept note is wrong'
import json
notes = json.load(open("out"))
(note,) = notes["notes"] if isinstance(notes, dict) else notes
assert (note["author"], note["text"], note["node"]) == ("A\ufffd[2Jnn", "too thick", "Lid"), note
assert all(abs(a - b) < 0.01 for a, b in zip(note["point"], (0, 0, 1))), note
assert note["camera"]["position"] == [0, 0, 5], note
END

# A late joiner gets only the latest chat.
{ seq -f 'say "line %g."' 205 && echo 'say "ready"' && echo 'await-people 2' && echo 'await-people 1'; } >host.scenario
host w.wrl --fps 1000 --scenario host.scenario
until grep -q ready host.log; do sleep 0.05; done
join 0 Guest 'await-chat "line 7."'
lacks err 'line 6.'
host_ends

lines alone.scenario 'world w.wrl' 'say "hello"' 'expect-warnings 0'
whirl 1 test alone.scenario
has out 'needs a shared world'
