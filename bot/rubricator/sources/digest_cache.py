"""Digests kept on disk, so that a neighbour is fetched and parsed once for each revision."""

import hashlib
import json
import zlib

from rubricator.digest import Digest, DigestSection
from rubricator.sources.database import open_cache
from rubricator.state import state_folder

# Raise this when a digest's content changes: the old files are then simply not found.
_FORMAT = 1


class DigestCache:
    def __init__(self, wiki_key: str) -> None:
        name = hashlib.sha256(wiki_key.encode()).hexdigest()[:20]
        self._database = open_cache(
            state_folder("digests") / f"{name}.v{_FORMAT}.sqlite",
            "CREATE TABLE IF NOT EXISTS digest (title TEXT PRIMARY KEY, revision INTEGER, data BLOB)",
        )

    def get(self, title: str, revision: int) -> Digest | None:
        query = "SELECT data FROM digest WHERE title = ? AND revision = ?"
        row = self._database.execute(query, (title, revision)).fetchone()
        if row is None:
            return None
        return Digest(title, tuple(DigestSection(*fields) for fields in json.loads(zlib.decompress(row[0]))))

    def put(self, title: str, revision: int, digest: Digest) -> None:
        data = zlib.compress(json.dumps(digest.sections).encode(), level=1)
        self._database.execute("INSERT OR REPLACE INTO digest VALUES (?, ?, ?)", (title, revision, data))

    def close(self) -> None:
        self._database.close()
