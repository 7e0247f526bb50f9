"""Regular expressions that are compiled on first use. A run needs few of them, and each takes a while."""

import re
from typing import Any, cast


class _Deferred:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        # Kept on the instance, so that later calls go straight to the compiled pattern.
        setattr(self, name, found := getattr(re.compile(self.pattern, self._flags), name))
        return found


def regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Like `re.compile`, for a module's constants. Call the result's methods; `re.sub` cannot take it."""
    return cast(re.Pattern[str], _Deferred(pattern, flags))
