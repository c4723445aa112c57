#!/usr/bin/env bash
# The figures for sound, speakers and actions. Those for rooms come from bench/rooms.py.
#   eval-meeting.sh REELMAP WORK
set -euo pipefail
reelmap=$1 work=$2/meeting voices=$2/voices python=${PYTHON:-$(dirname "$1")/bench/bin/python}

echo "== pitch: the sentences that were not tuned on, then all"
"$python" -m bench.pitch "$reelmap" "$work"/pitch/??0{16,18,2?,30}.flac
"$python" -m bench.pitch "$reelmap" "$work"/pitch/*.flac

for part in test tune train; do
    echo "== real conversations: $part"
    "$reelmap" eval meeting "$voices/$part/conversations"
done

echo "== mixed from unseen voices"
# The six with more than one recording, then all.
mapfile -t long < <(awk -F, -v folder="$work/voices" '$3 > 1 && NR > 1 { print folder "/" $1 }' "$work/voices/speakers.csv")
[ -e "$work/mixed/long" ] || "$python" -m bench.conversations "$work/mixed/long" 5 20 1 "${long[@]}"
[ -e "$work/mixed/all" ] || "$python" -m bench.conversations "$work/mixed/all" 10 20 2 "$work"/voices/*/
"$reelmap" eval meeting "$work/mixed"

echo "== music that was not trained on: it has no speech, so all of this is false"
for song in "$voices"/test/music/*; do : >"${song%.*}.rttm"; done
"$reelmap" eval meeting "$voices/test/music" | sed -n '1p; $p'

echo "== AMI's dev meetings from their RTTM alone, by a model of the train meetings"
"$reelmap" train meeting "$work/train" -o "$work/held-out.json" >/dev/null
"$reelmap" eval meeting "$work/dev-turns" --model "$work/held-out.json" --json | "$python" -m bench.turns

echo "== skin"
"$reelmap" eval skin "$work/skin"
