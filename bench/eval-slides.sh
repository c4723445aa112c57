#!/usr/bin/env bash
# The slide figures, on sources that were neither trained nor tuned on.
#   eval-slides.sh REELMAP WORK
set -euo pipefail
reelmap=$1 work=$2/slides
"$(dirname "$0")/compose-slides.sh" "$@"

score() {
    echo "== $1"
    shift
    "$reelmap" eval slides "$@"
}

for group in muni iiit talk; do
    score "$group" "$work"/test/$group-*
done
# The two iiit lectures share slides, so here each is also matched against a deck that it has nothing in common with.
score "iiit beside muni" "$work"/test/{iiit-08,muni-ib111,iiit-09,muni-pa103}
score "muni and iiit, padded" "$work"/test/{muni,iiit}-* --deck "$work/padding.pdf"
score "rooms" "$work/test/rooms"
score "steep, synthetic" "$work/steep"
score "recordings" "$work"/test/video-*

for kind in shared filmed; do
    score "lectures, $kind, synthetic" "$work/lectures/$kind"
done

# `make model` leaves this one behind.
for group in "test/muni-*" "test/iiit-*" steep; do
    [ ! -e "$work/slides-bce.onnx" ] || score "$group, bce" "$work"/$group --model "$work/slides-bce.onnx"
done

echo "== text and titles"
/usr/bin/python3 -m bench.reading "$reelmap" "$work/test"
