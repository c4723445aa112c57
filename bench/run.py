"""Reelmap beside its peers, in one run: python -m bench.run WORK [PART]..."""

import sys
from pathlib import Path

from bench import growth, indexing, interfaces, kinds, library, logos, matching, network, sound

PARTS = {
    "index": indexing.speed,
    "exact": indexing.agreement,
    "network": network.speed,
    "growth": growth.tenfold,
    "peers": matching.accuracy,
    "match": matching.speed,
    "decks": matching.decks,
    "kinds": kinds.speed,
    "cores": kinds.cores,
    "outputs": kinds.outputs,
    "start": interfaces.start_up,
    "interfaces": interfaces.calls,
    "logos": logos.speed,
    "live": logos.delay,
    "detector": logos.detector,
    "sound": sound.indexing,
    "features": sound.features,
    "hmm": sound.hmm_training,
    "array": sound.directions,
    "bic": sound.clustering,
    "search": library.search,
    "teaching": library.teaching,
}

if __name__ == "__main__":
    for part in sys.argv[2:] or PARTS:
        print(f"\n== {part}", flush=True)
        PARTS[part](Path(sys.argv[1]).resolve())
