"""The report of a training run: its curves, and how to repeat it."""

from tacitqa.evaluation import page
from tacitqa.evaluation.plots import line_plot
from tacitqa.training.folder import Manifest

REPORT = "report.html"
_SPLITS = ("train", "validation")
_WHAT_ACCURACY_COUNTS = {"reader": "spans, window by window", "comve-c": "next tokens"}


def training_page(manifest: Manifest) -> str:
    figures: dict[str, object] = {"Rows": manifest.rows, "Seconds": manifest.seconds}
    for point in filter(None, map(manifest.last, _SPLITS)):
        figures[f"Last {point.split} accuracy"] = point.accuracy
        figures[f"Last {point.split} loss"] = f"{point.loss:.3f}"
    recipe = {"data": manifest.data, "model": manifest.model}
    recipe |= {name: str(value) for name, value in manifest.settings.items()}
    recipe |= {f"left out for {reason}": f"{n:,}" for reason, n in manifest.left_out.items()}
    return page.page(
        f"Training {manifest.model} for {manifest.task}",
        page.headline(figures),
        page.section("Curves", *_curves(manifest)),
        page.section("Recipe", page.definitions(recipe)),
    )


def _curves(manifest: Manifest) -> list[str]:
    if not manifest.curves:
        return ["This system is fitted in one pass. Give it validation data to have it measured."]
    plots = [
        line_plot(
            {
                split: [(p.epoch, getattr(p, name)) for p in manifest.curves if p.split == split]
                for split in _SPLITS
                if manifest.last(split)
            },
            "epoch",
            name,
        )
        for name in ("accuracy", "loss")
    ]
    counted = _WHAT_ACCURACY_COUNTS.get(manifest.task, "labels")
    return [page.side_by_side(*plots), f"Accuracy is the percentage of right {counted}."]
