"""Where the large tables that skyfacts does not carry came from."""

from skyfacts.formats.comparisons import Provenance


def origin(credit: str, *folders: str) -> Provenance:
    return Provenance(
        credit=credit,
        recorded_by="The Astronomy Engine project (Don Cross, MIT licence)",
        repository="https://github.com/cosinekitty/astronomy",
        commit="865d3da7d8112bbc7911238052c6af4aaf877181",
        folders=[f"generate/{folder}" for folder in folders],
    )
