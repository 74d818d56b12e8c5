#!/bin/sh
# A film gets a voice track that is in step with it, and frame numbers.
. "$WHIRL_SOURCE/tests/support/shell.sh"

world empty.wrl 'Background { skyColor 0 0 1 }'
# Two seconds, with a tone from 1.5 s on.
python3 - <<'END'
import math, struct, wave
with wave.open("line.wav", "wb") as out:
    out.setparams((1, 2, 8000, 0, "NONE", ""))
    out.writeframes(b"".join(struct.pack("<h", int(20000 * math.cos(i) * (i >= 12000))) for i in range(16000)))
END
whirl 0 render empty.wrl -o film.mp4 --fps 24 --at 1 --size 64x48 --audio line.wav
# A note's recording is kept as a WAV file, whatever it was read from.
whirl 0 review empty.wrl --add-note x --at 0 --voice film.mp4
python3 - empty.wrl.notes/*.wav <<'END' || fail "the sound is out of step"
import array, sys, wave
with wave.open(sys.argv[1]) as sound:
    samples, rate = array.array("h", sound.readframes(10**6)), sound.getframerate() * sound.getnchannels()
onset = next(i for i, sample in enumerate(samples) if abs(sample) > 8000) / rate
assert abs(onset - 0.5) < 0.002 and abs(len(samples) / rate - 1) < 0.03, (onset, len(samples) / rate)
END
whirl 2 render empty.wrl -o film.gif --audio line.wav
has err '--audio needs an MP4'
whirl 2 render empty.wrl -o late.mp4 --audio line.wav --at 3
has err 'is over before the film begins'
absent late.mp4

# A frame has one number, wherever the pictures begin.
whirl 0 render empty.wrl -o 'f%d.png' --fps 10 --seconds 0.4 --size 96x64 --frame-numbers
whirl 0 render empty.wrl -o third.png --fps 10 --at 0.3 --size 96x64 --frame-numbers
same third.png f3.png
differ f2.png f3.png
