#!/usr/bin/env bash
# Trains the shipped model on what data.sh laid out, and replaces it. Run again, it resumes.
#   train.sh REELMAP WORK
set -euo pipefail
here=$(dirname "$0") reelmap=$1 work=$2/voices

# fit MODEL OPTION...
fit() {
    [ -e "$work/$1.onnx" ] || "$reelmap" train voices "$work/train" -o "$work/$1.onnx" "${@:2}"
}

fit first --from none --rate 0.003 --epochs 10
fit second --from "$work/first.onnx" --rate 0.002 --epochs 42 --seed 2
fit voices --from "$work/second.onnx" --rate 0.0003 --epochs 4 --seed 3
cp "$work/voices.onnx" "$here"
