"""A folder with a transcript for each win of a batch."""

from collections.abc import Iterable, Iterator
from functools import partial
from io import StringIO
from pathlib import Path

from ..formats.transcripts.writing import SUFFIXES
from ..games.deal import Deal
from ..support.errors import file_errors
from ..support.files import write_text
from ..support.limits import LONGEST_TRANSCRIPT
from ..support.overwriting import has_content
from ..support.sources import is_piped, text_in
from .batch.tasks import JobResult


class TranscriptFolder:
    """Saves transcripts in `folder`, if there is one. `source` is the file of deals, if they are not seeds."""

    def __init__(self, folder: Path | None, format: str, force: bool, source: str | None = None) -> None:
        self.folder, self.suffix, self.force, self.source = folder, SUFFIXES[format], force, source
        self.piped = StringIO()

    def _path_of(self, key: int, label: str) -> Path:
        """Under several sets of rules, each has a subfolder, such as `draw-1_passes-3`."""
        assert self.folder
        subfolder = label.replace(", ", "_").replace(" ", "-")
        return self.folder / subfolder / f"{'line-' if self.source else ''}{key}{self.suffix}"

    def noting(self, lines: Iterable[str | None]) -> Iterator[str | None]:
        """Passes lines on, and keeps the start of a piped input, by which to recognise the file that it came from."""
        room = LONGEST_TRANSCRIPT if self.folder and is_piped(self.source) else 0
        for line in lines:
            if line and room > 0:
                room -= self.piped.write(line)
            yield line

    def lacks(self, key: int, label: str, deal: Deal) -> bool:
        """Whether this deal's transcript is missing. A file of its name may be another batch's."""
        from ..formats.transcripts.authorship import is_headed_as_an_answer_to

        path = self._path_of(key, label)
        return not (has_content(path) and is_headed_as_an_answer_to(deal, text_in(path, is_input=False)))

    def save(self, done: JobResult) -> None:
        if done.transcript is None:
            return
        path = self._path_of(done.key, done.outcome()[0])
        with file_errors("write", path.parent):
            path.parent.mkdir(parents=True, exist_ok=True)
        write_text(path, done.transcript, None if self.force else partial(self._require_its_own, path, done.transcript))

    def _require_its_own(self, path: Path, transcript: str) -> None:
        if has_content(path):
            from ..formats.transcripts.overwriting import keep_all_but_an_answer_to_the_same

            keep_all_but_an_answer_to_the_same(path, transcript, self.source, self.piped.getvalue())
