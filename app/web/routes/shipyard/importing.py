"""Importing a file. Its preview's form carries what was understood, so nothing is stored yet."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request, Response
from starlette.datastructures import FormData, UploadFile

from app.engine.core.refusals import Malformed
from app.fleets.exports import as_json
from app.fleets.files import MOST_BYTES, read_file
from app.fleets.reading import Reading
from app.fleets.shipyards import SHIPYARDS
from app.storage.database import StorageError
from app.web.routes.shipyard.common import TheOwner, pages
from app.web.routes.shipyard.library import front_page

router = pages(prefix="/shipyard")


@dataclass(frozen=True)
class Upload:
    form: FormData
    data: bytes | None
    name: str = ""

    def text(self, field: str) -> str:
        value = self.form.get(field)
        return value if isinstance(value, str) else ""

    def read(self) -> Reading:
        if self.data is not None:
            return read_file(self.data, self.name)
        if not (text := self.text("understood") or self.text("pasted")).strip():
            raise Malformed("Choose a file, or paste its contents.")
        return read_file(text.encode(errors="replace"))


async def _upload(request: Request) -> Upload:
    async with request.form(max_files=1, max_fields=4000, max_part_size=MOST_BYTES) as form:
        if isinstance(file := form.get("file"), UploadFile) and file.filename:
            return Upload(form, await file.read(MOST_BYTES + 1), file.filename)
        return Upload(form, None)


TheUpload = Annotated[Upload, Depends(_upload)]


def understood(reading: Reading) -> str:
    return as_json(reading.yard, reading.papers, indent=None).decode()


@router.post("/fleet-file")
def import_file(owner: TheOwner, upload: TheUpload) -> Response:
    owner.admit()
    try:
        reading = upload.read()
        if not upload.text("understood"):
            return owner.page(
                "preview.html", reading.yard, reading=reading, written=understood(reading)
            )
        first, *more = owner.library.take_in(owner.id, reading.yard, reading.papers)
    except Malformed as fault:
        yard = SHIPYARDS.get(upload.text("ruleset")) or next(iter(SHIPYARDS.values()))
        detail = f"{upload.name}: {fault}" if upload.name else str(fault)
        return front_page(owner, yard, 422, f"{detail} Nothing was stored.", upload.text("pasted"))
    except StorageError as error:
        return front_page(owner, reading.yard, 503, str(error), upload.text("understood"))
    everything = f"/shipyard?ruleset={reading.yard.ruleset}"
    return owner.sent_to(everything if more else f"/shipyard/papers/{first}")
