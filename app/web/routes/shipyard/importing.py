"""Importing a file. Its preview's form carries what was understood, so nothing is stored yet."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request, Response
from starlette.datastructures import FormData, UploadFile

from app.engine.core.refusals import Malformed
from app.fleets.exports import mixed_json
from app.fleets.files import MOST_BYTES, read_by_game
from app.fleets.parsed import ParsedFile
from app.fleets.shipyards import SHIPYARDS
from app.rulesets import RULESETS
from app.storage.database import StorageError
from app.web.routes.shipyard.library import front_page
from app.web.routes.shipyard.owner import TheOwner, pages

router = pages(prefix="/shipyard")


@dataclass(frozen=True)
class Upload:
    form: FormData
    data: bytes | None
    name: str = ""

    def text(self, field: str) -> str:
        value = self.form.get(field)
        return value if isinstance(value, str) else ""

    def read(self) -> list[ParsedFile]:
        if self.data is not None and self.text("pasted").strip():
            raise Malformed("There is both a file and pasted text. Preview just one of them.")
        if self.data is not None:
            return read_by_game(self.data, self.name)
        if not (text := self.text("understood") or self.text("pasted")).strip():
            raise Malformed("Choose a file, or paste its contents.")
        return read_by_game(text.encode(errors="replace"))


async def _upload(request: Request) -> Upload:
    async with request.form(max_files=1, max_fields=4000, max_part_size=MOST_BYTES) as form:
        if isinstance(file := form.get("file"), UploadFile) and file.filename:
            return Upload(form, await file.read(MOST_BYTES + 1), file.filename)
        return Upload(form, None)


TheUpload = Annotated[Upload, Depends(_upload)]


def understood(*files: ParsedFile) -> str:
    return mixed_json(each for parsed in files for each in parsed.with_shipyard).decode()


@router.post("/fleet-file")
def import_file(owner: TheOwner, upload: TheUpload) -> Response:
    owner.admit()
    try:
        parsed, *_ = files = upload.read()
        if not upload.text("understood"):
            return owner.page(
                "preview.html",
                parsed.shipyard,
                files=files,
                written=understood(*files),
                rulesets=RULESETS,
            )
        documents = [each for file in files for each in file.with_shipyard]
        first, *more = owner.library.add(owner.id, documents)
    except Malformed as fault:
        shipyard = SHIPYARDS.get(upload.text("ruleset")) or next(iter(SHIPYARDS.values()))
        detail = f"{upload.name}: {fault}" if upload.name else str(fault)
        return front_page(
            owner, shipyard, 422, f"{detail} Nothing was stored.", upload.text("pasted")
        )
    except StorageError as error:
        return front_page(owner, parsed.shipyard, 503, str(error), upload.text("understood"))
    everything = f"/shipyard?ruleset={parsed.shipyard.ruleset}"
    return owner.sent_to(everything if more else f"/shipyard/papers/{first}")
