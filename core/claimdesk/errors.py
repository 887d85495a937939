"""The errors that a caller can meet. Each message says what was wrong and what to do next."""


class ClaimdeskError(Exception):
    """Base of every error that claimdesk raises on purpose."""


class BadInput(ClaimdeskError):
    """The request, the config or the repository cannot be used as given."""


class Unreadable(BadInput):
    """One file cannot be read. A scan reports it and goes on."""

    def __init__(self, path: str, cause: str) -> None:
        super().__init__(f"{path}: {cause}")
        self.path = path
        self.cause = cause


class StoreUnusable(BadInput):
    """The store is damaged, full, read-only or out of reach."""

    def __init__(self, cause: str, advice: str) -> None:
        super().__init__(f"{cause} {advice}")
        self.cause = cause
        self.advice = advice


class Refused(ClaimdeskError):
    """A write was not allowed or did not go through. Nothing changed."""


class TextChanged(Refused):
    """What the person saw is no longer what the file holds."""


class Uncommitted(Refused):
    """A file to edit holds work that is not committed, so the person must choose."""

    def __init__(self, paths: tuple[str, ...]) -> None:
        super().__init__(
            f"Uncommitted changes in {', '.join(paths)}. Commit them first (--commit-first), "
            "or apply the decision without committing (--no-commit)."
        )
        self.paths = paths
