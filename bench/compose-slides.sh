#!/usr/bin/env bash
# Makes the inputs that the slide figures need besides the real sets.
#   compose-slides.sh REELMAP WORK
set -euo pipefail
reelmap=$1 work=$2/slides
source "$(dirname "$0")/../models/compose.sh"

# Hand-held photos of every third test deck. The rooms are drawn, since the real ones were trained on.
compose slides steep --count 400 --seed 3 --angles 30-60 $(printf -- '--deck=%s\n' "$work"/decks/test/*.pdf | sed -n 1~3p)

# 5,000 real pages that none of the lectures shows.
if [ ! -e "$work/padding.pdf" ]; then
    qpdf --warning-exit-0 --no-warn --empty --pages "$work"/decks/{test,tune,train}/*.pdf -- "$work/all.pdf"
    qpdf --warning-exit-0 --no-warn --empty --pages "$work/all.pdf" 1-5000 -- "$work/padding.part"
    rm "$work/all.pdf"
    mv "$work/padding.part" "$work/padding.pdf"
fi

decks=("$work"/decks/test/*.pdf)
for kind in shared filmed; do
    angles=$([ $kind = shared ] || echo --angles=0-30)
    for seed in 1 2 3 4 5 6 7 8; do
        set=$work/lectures/$kind/$seed
        [ ! -e "$set/truth.csv" ] || continue
        rm -rf "$set"
        # Half are of real decks, and half of generated ones, which have builds and a changed digit.
        deck=$([ $seed -gt 4 ] || echo "--deck=${decks[seed * 13]}")
        "$reelmap" synth lecture --seed "10$seed" $angles $deck -o "$set" >/dev/null
    done
done
