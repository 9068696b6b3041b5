"""The one error family. Every message is a single line that names the cause and the place."""


class TacitError(Exception):
    """Anything that tacitqa can explain to the person who called it."""


class InputError(TacitError):
    """A text, file or argument cannot be used. `field` names the argument, where there is one."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class LimitError(InputError):
    """Input is past one of the limits in `tacitqa.limits`."""


class GraphError(TacitError):
    """A graph file is missing, damaged or from a newer release."""


class ModelError(TacitError):
    """A model cannot be found, loaded or used for the task."""


class StorageError(TacitError):
    """A file or folder cannot be written."""


class DownloadError(TacitError):
    """A download failed or arrived damaged."""


class MissingExtraError(TacitError):
    """A feature needs libraries that the core install leaves out."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(feature, extra)

    def __str__(self) -> str:
        feature, extra = self.args
        return f"{feature} needs the '{extra}' extra: in a clone, run pip install '.[{extra}]'"
