# review_window.sh - sourced by the tests of the review's window.
# shellcheck shell=sh
. "$WHIRL_SOURCE/tests/viewer/desktop.sh"
start_display

# review FILE ARGUMENT...: opens a window of 640 by 480 pixels.
review() {
    file=$1
    open_window review --size 640x480 --fps 24 --author Tester "$@"
    eventually is_loaded
}
is_loaded() { xdotool getwindowname "$window" | grep -q "$file"; }
listed() { "$WHIRL" review "$file" --list | tr '\t' ' ' | grep -q -e "$1"; }
unlisted() { ! listed "$1"; }
# Each sound here is one byte over and over, so the speaker's output tells which has played.
heard() { od -An -v -tf4 speaker.raw | grep -q -e " $1"; }
bytes() { head -c "$1" /dev/zero | tr '\0' "$2"; }
# The picture is composed for what the timeline leaves, so places in it go by its height.
point_at_chest() { point_at_widget Picture 0 -16; }
click_chest() { point_at_chest && xdotool click 1; }
turn_the_view() { point_at_widget Picture -73 -22 && drag_from_pointer 80 0; }
# shot NAME: the world's picture as it is now.
shot() {
    xdotool key F12
    eventually test -e "${file%.*}-1.png"
    mv "${file%.*}-1.png" "$1.png"
}

# widget_box PATTERN: sets left, top, width and height.
widget_box() {
    eventually has_widget "$1"
    read -r left top width height <<END
$(echo "$box" | cut -f 1-4)
END
}

# grab_window GEOMETRY: that part of the window, overlay and all, in window.png.
grab_window() { import -window "$window" -crop "$1" +repage window.png; }
at_frame() { has_widget " / [0-9]* .*" && grep -B 1 ' / [0-9]' "$widgets" | grep -q "$(printf '\t')$1\$"; }

# drop PATH: drags it from another program's window, as from a file manager.
drop() {
    NO_AT_BRIDGE=1 /usr/bin/python3 - "$1" >dragging 2>&1 <<'END' &
import sys, gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gdk, Gtk
window, source = Gtk.Window(), Gtk.Button()
source.drag_source_set(Gdk.ModifierType.BUTTON1_MASK, [Gtk.TargetEntry.new("text/uri-list", 0, 0)], Gdk.DragAction.COPY)
source.connect("drag-data-get", lambda widget, context, data, *rest: data.set_uris(["file://" + sys.argv[1]]))
source.connect("drag-begin", lambda *rest: print("begun", flush=True))
source.connect("drag-end", lambda *rest: print("ended", flush=True))
window.connect("map-event", lambda *rest: print("shown", flush=True))
window.add(source)
window.set_default_size(60, 50)
window.move(0, 545)
window.show_all()
Gtk.main()
END
    source=$!
    server="$server $source"
    eventually grep -q shown dragging
    xdotool mousemove 20 570 mousedown 1 mousemove 50 570
    eventually grep -q begun dragging
    # The window must have answered one of the moves before the button comes up.
    for x in 200 210 220 230 240; do
        point "$x" 200
        sleep 0.2
    done
    xdotool mouseup 1
    eventually grep -q ended dragging
    kill "$source"
    xdotool windowfocus --sync "$window"
}
