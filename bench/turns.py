"""Prints the first lexicon's rows of `reelmap eval meeting --json`, with the scores against the topics."""

import json
import sys

KEYS = ("three_class_accuracy", "aer", "topic_accuracy", "topic_precision", "topic_recall")

if __name__ == "__main__":
    for row in json.load(sys.stdin)["actions"]["rows"]:
        if row["lexicon"] == 1:
            print(f"{row['method']:<16}", "  ".join(f"{key} {row[key]:.1%}" for key in KEYS))
