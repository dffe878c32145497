"""The one kind of failure that is shown to users without a traceback."""


class UmpireError(Exception):
    """A failure whose message names the cause and the next step."""


def storage_failure(error: Exception | str) -> str:
    return (
        f"A file could not be read or written ({error}). Check the disk's free space and the folder's permissions, "
        "then run this again. The last good results are still published."
    )
