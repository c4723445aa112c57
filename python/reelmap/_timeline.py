from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pandas import DataFrame


def _frame(rows: list[dict[str, Any]], columns: list[str]) -> "DataFrame":
    from pandas import DataFrame  # importing it takes longer than most calls do

    return DataFrame(rows) if rows else DataFrame(columns=columns)


@dataclass
class Timeline:
    """What `index` found. `json` is all of it, as docs/formats.md describes."""

    json: dict[str, Any]

    @cached_property
    def tracks(self) -> dict[str, "DataFrame"]:
        """A row for each span."""
        return {name: _frame(spans, ["start", "end", "label"]) for name, spans in self.json["tracks"].items()}

    @cached_property
    def transcript(self) -> "DataFrame":
        return _frame(self.json.get("transcript", []), ["start", "end", "speaker", "text"])

    @property
    def duration(self) -> float:
        return float(self.json["source"]["duration"])

    @property
    def warnings(self) -> list[str]:
        return list(self.json["warnings"])
