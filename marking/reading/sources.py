# TEMPORARY: import from marking.authors.files.
import io

from ..authors.files import Files as Files
from ..authors.files import Source as Source
from ..authors.files import Unreadable as Unreadable
from ..authors.files import is_other_archive as is_other_archive
from ..authors.files import is_zip as is_zip
from ..authors.files import read_text


def opened_text(source: Source, most_bytes: int) -> io.StringIO:
    return io.StringIO(read_text(source, most_bytes))
