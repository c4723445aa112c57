#!/usr/bin/env bash
# Trains the two shipped models on what data.sh laid out, and replaces them.
#   train.sh REELMAP WORK
set -euo pipefail
here=$(dirname "$0") reelmap=$1 work=$2/meeting
"$reelmap" train skin "$work/skin" -o "$here/skin.json"
"$reelmap" train meeting "$work"/{train,dev} -o "$here/meeting.json"
