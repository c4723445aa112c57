#!/usr/bin/env bash
# Lays out the meeting models' data in WORK/meeting.
#   data.sh SHARED_DATA WORK
set -euo pipefail
shared=$(realpath "$1")/meetings out=$2/meeting
[ ! -e "$out" ] || exit 0
rm -rf "$out.part"
mkdir -p "$out.part"/{train,dev,dev-turns}
cp -r --no-preserve=mode "$shared"/{array,pitch,skin,voices} "$out.part"
tail -n +2 "$shared/turns/meetings.csv" | while IFS=, read -r meeting partition _; do
    cp --no-preserve=mode "$shared/turns/$meeting".* "$out.part/$partition"
done
cp "$out.part"/dev/*.{rttm,actions.csv,topics.csv} "$out.part/dev-turns"
mv "$out.part" "$out"
