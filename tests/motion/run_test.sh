#!/bin/sh
# `whirl motion run` as a user meets it: files, pipes, the library, and the worked examples.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$WHIRL_SOURCE"/worlds/motion/* "$work"
cd "$work"
chmod u+w ./*
export XDG_DATA_HOME="$work/data"
fail() { echo "$1" >&2 && exit 1; }

# The scenarios pass on what the scripts make today, not only on the stored worlds.
for script in *.motion; do
    "$WHIRL" motion run "$script" -o "${script%.motion}.wrl"
done
"$WHIRL" test ./*.scenario

echo 'OPEN "kitchen.wrl"; SPEED wiping 2;' | "$WHIRL" motion run - --format x3d >fast.x3d
grep -q 'cycleInterval=.0\.8' fast.x3d || fail "standard input and output do not work"

echo kept >out.wrl
printf 'OPEN "kitchen.wrl";\n  CROP wiping 2;\n' >bad.motion
"$WHIRL" motion run bad.motion -o out.wrl 2>errors && fail "a mistake passes"
grep -q '^bad.motion:2:15: error: CROP takes' errors || fail "the mistake has no place: $(cat errors)"
[ "$(cat out.wrl)" = kept ] || fail "a mistake touches the output"
"$WHIRL" motion run greeting.motion -o out.txt 2>errors && fail "an unknown format passes"
"$WHIRL" motion run greeting.motion -o out.wrl --db cow.wrl 2>errors && fail "a damaged library passes"

# Names that no file has are the library's, and its textures go with the output.
mkdir source site
cp greeting.png source/cloth.png
cat >source/table.wrl <<'END'
#VRML V2.0 utf8
DEF Desk Transform { children Transform { translation 0 0.4 0 children Shape {
  appearance Appearance { texture ImageTexture { url "cloth.png" } } geometry Box { size 1 0.8 1 } } } }
END
"$WHIRL" motion add source/table.wrl --type table >/dev/null
"$WHIRL" motion add cow.wrl >/dev/null
rm -r source
cat >all.motion <<'END'
EXTRACT woman FROM "kitchen.wrl";  GET wiping FROM woman;
INSERT woman;  INSERT table WHERE type = "table" WHEN 0-10;
EDIT table translation(1, -0.2, 0);
USE wiping TO woman;  RETARGET wiping r_wrist TO table;
USE walking TO cow MAP l_hip = HindLeft, r_hip = HindRight;
JOIN walking WITH waving LAYERED AS greeting;
END
"$WHIRL" motion run all.motion -o site/all.wrl
mv site moved
cat >moved/all.scenario <<'END'
world all.wrl
fps 10
expect table.translation 1 -0.2 0
wait 9.9
expect table_shown.whichChoice 0
expect wiping.isActive TRUE
expect walking.isActive TRUE
expect greeting.cycleInterval 2.2
wait 0.2
expect table_shown.whichChoice -1
expect-warnings 0
END
"$WHIRL" test moved/all.scenario

# A cropped fade stays the colour that it was, and the library takes an HAnimMotion as any motion.
mkdir cases && cd cases
cp -R "$WHIRL_SOURCE"/tests/motion/cases/* .
"$WHIRL" motion run fade_crop.motion -o fade_crop.wrl
"$WHIRL" motion add hanim_motion.x3dv --type slide --db slide.db >/dev/null
"$WHIRL" motion show Slide --db slide.db --json | grep -q '"duration": 2' || fail "Slide does not last 2 s"
echo 'GET it WHERE type = slide; SPEED it 2;' | "$WHIRL" motion run - --db slide.db -o fast.x3dv
grep -q HAnimMotion fast.x3dv && fail "the stored motion has its HAnimMotion too"
printf 'world fast.x3dv\nwait 0.6\nexpect Root.translation 2 0 0\n' >fast.scenario
"$WHIRL" test fade_crop.scenario fast.scenario

# A collarbone is no upper arm, and a zero pose that does not stand folds no one.
"$WHIRL" motion run rigify_shoulder.motion -o rigify_shoulder.x3dv --pairing 2>pairing.txt
grep -q 'l_shoulder  *LeftArm = DEF-upper_arm.L' pairing.txt || fail "the pairing is not printed"
"$WHIRL" motion run bent_trunk.motion -o bent_trunk.x3dv
"$WHIRL" test rigify_shoulder.scenario bent_trunk.scenario

# Captures keep their height in a join, and one file gives two cuts.
"$WHIRL" motion run join_sinks.motion -o join_sinks.x3dv
"$WHIRL" motion run two_pieces.motion -o two_pieces.x3dv
printf 'world two_pieces.x3dv\nexpect c.cycleInterval 0.8 within 0.001\n' >two_pieces.scenario
"$WHIRL" test join_sinks.scenario two_pieces.scenario

# What a verb cannot do for a plain thing, it says.
echo 'OPEN "fade.wrl"; MIRROR Fade; IN PLACE Fade;' | "$WHIRL" motion run - -o same.wrl 2>errors
[ "$(grep -c 'warning: Fade stays as it is' errors)" = 2 ] || fail "no warning: $(cat errors)"

# Other tools know a rig's bones by their names, so an export keeps them, even from the library.
echo 'INSERT hero FROM "rigs/rigify_def.bvh"; USE walk FROM "stroll.bvh" TO hero;' >names.motion
"$WHIRL" motion run names.motion -o run.bvh 2>errors
grep -q 'does not allow' errors && fail "names are changed on the way: $(cat errors)"
"$WHIRL" motion run names.motion -o run.gltf 2>errors
"$WHIRL" motion add run.bvh --type walk --db names.db >/dev/null 2>errors
"$WHIRL" motion make --type walk --db names.db -o made.bvh >/dev/null 2>errors
for file in run.bvh run.gltf made.bvh; do
    grep -q 'DEF-upper_arm\.L' $file || fail "$file has lost the names of its bones"
done

# A pairing that rests on names alone is told.
sed 's/OFFSET .*/OFFSET 0 1 0/' rigs/unreal.bvh >pole.bvh
echo 'INSERT pole FROM "pole.bvh"; USE walk FROM "stroll.bvh" TO pole;' | "$WHIRL" motion run - -o pole.x3d 2>errors
grep -q 'paired by their names alone' errors || fail "no warning: $(cat errors)"

# A seam that is out of step is told, unless TRIM has said what to do.
cuts='GET "stroll.bvh" AS a WHEN 0-0.5; GET "stroll.bvh" AS b WHEN 0.1; JOIN a WITH b'
echo "$cuts;" | "$WHIRL" motion run - -o steps.x3d 2>errors
grep -q 'out of step' errors || fail "no warning: $(cat errors)"
echo "$cuts TRIM 0;" | "$WHIRL" motion run - -o steps.x3d 2>errors
! grep -q 'out of step' errors || fail "TRIM 0 does not keep the seam quietly"
