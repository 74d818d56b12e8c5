#!/bin/sh
# Scenarios that pass alone pass for a joiner too.
. "$WHIRL_SOURCE/tests/share/hosting.sh"
cases=$WHIRL_SOURCE/tests/share/cases
lines host.scenario 'await-people 2' 'await-people 1'

for name in auto-door entry-bind; do
    whirl 0 test "$cases/$name.scenario"
    host "$cases/$name.wrl" --scenario host.scenario
    whirl 0 join "$invitation" "$cases/$name.wrl" --scenario "$cases/$name.scenario"
    host_ends
done

host "$cases/auto-door.wrl" --scenario host.scenario
join 0 Guest 'move-parts slide' 'pointer Door' 'drag 0 0 0.1' 'await-part Door 0 0 0'
has err 'Not moved: the host has not allowed moving parts'
host_ends

# 116 pixels are 2 m at the plates.
plate='Shape { geometry Box { size 1 1 0.01 } }'
world gear.wrl "Viewpoint {} Transform { translation -2 0 0 children $plate } DEF Gear Group { children [" \
    "DEF Hub Transform { children $plate } DEF Rim Transform { translation 2 0 0 children $plate } ] }"
host gear.wrl --allow-moving --scenario host.scenario
join 0 Guest 'move-parts slide' 'part-level 1' 'pointer 320 240' 'drag 320 124 0.1' 'await-part Rim 2 2 0 within 0.01'
host_ends
