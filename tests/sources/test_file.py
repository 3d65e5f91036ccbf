import unicodedata

import pytest

from rubricator.errors import RubricatorError
from rubricator.sources.file import read_file

TEXT = "== Café ==\nText.\n"


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        unicodedata.normalize("NFD", TEXT).encode(),
    ],
)
def test_files_as_people_save_them(tmp_path, content):
    (tmp_path / "Alder_Mill.wiki").write_bytes(content)
    page = read_file(str(tmp_path / "Alder_Mill.wiki"), None, None)
    assert (page.title, page.text, page.site.language) == ("Alder Mill", TEXT, "en")


@pytest.mark.parametrize(
    "content", [TEXT.encode("cp1252"), TEXT.encode("utf-16"), "Text".encode("utf-16-le")]
)
def test_other_encodings_are_refused(tmp_path, content):
    (tmp_path / "a.wiki").write_bytes(content)
    with pytest.raises(RubricatorError, match="not UTF-8"):
        read_file(str(tmp_path / "a.wiki"), None, None)
