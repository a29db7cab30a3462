"""The editors. Their forms hold the whole draft, and nothing is stored until it is saved."""

import re
import secrets
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

from fastapi import Depends, HTTPException, Request, Response

from app.engine.core.refusals import Malformed
from app.engine.core.words import counted
from app.engine.shipyard.documents import Document, DocumentKind, ScenarioDocument
from app.engine.shipyard.json_format import checked
from app.engine.shipyard.staging import stage
from app.fleets.drafts import draft_type, full_thrust
from app.fleets.drafts.base import UNREADABLE, Draft, ShipyardContents
from app.fleets.library import new_id
from app.fleets.parsed import clipped
from app.fleets.sheets import Sheet, sheets_of
from app.fleets.shipyards import shipyard_for
from app.games.scenarios import ANY_GAME
from app.rulesets.full_thrust.shipyard import costs
from app.storage.database import StorageError
from app.web.http.forms import MOST_FIELDS, nested
from app.web.routes.shipyard.owner import Owner, TheOwner, pages

router = pages(prefix="/shipyard")


@dataclass
class Editor:
    """What an editor's templates are given."""

    contents: ShipyardContents
    kind: DocumentKind
    draft: Draft
    id: str
    """Where it is saved, or will be."""
    source: str = ""
    """The built-in document that it began as."""
    notice: str = ""
    refusal: str = ""
    picked: str = ""
    """The design that was last added, which its menu keeps."""

    stock, bill, any_game = full_thrust.STOCK, staticmethod(costs.bill), ANY_GAME

    @cached_property
    def _outcome(self) -> Document | str:
        try:
            return checked(self.contents.shipyard, self.kind, self.draft.written(self.contents))
        except Malformed as fault:
            return str(fault)

    @property
    def document(self) -> Document | None:
        return None if isinstance(self._outcome, str) else self._outcome

    @property
    def fault(self) -> str:
        return self._outcome if isinstance(self._outcome, str) else ""

    @cached_property
    def saved_as(self) -> str:
        """The id of the kept document that the draft is just like, if there is one."""
        kept = self.contents.documents.get(self.id) or self.contents.documents.get(self.source)
        if kept is None or kept.document.kind != self.kind:
            return ""
        opened = Editor(self.contents, self.kind, type(self.draft).of(kept.document), self.id)
        return kept.id if self.document and self.document == opened.document else ""

    @cached_property
    def sheet(self) -> Sheet | None:
        return sheets_of(self.contents.shipyard, self.document.ships)[0] if self.document else None

    @cached_property
    def position(self) -> Any:
        document = self.document
        return (
            stage(self.contents.shipyard, document, "").position
            if isinstance(document, ScenarioDocument)
            else None
        )


def _shown(owner: Owner, editor: Editor, template: str = "editor.html") -> Response:
    needs_passcode = bool(owner.request.app.state.settings.passcode)
    tap = secrets.token_hex(8)
    return owner.page(
        template, editor.contents.shipyard, e=editor, tap=tap, needs_passcode=needs_passcode
    )


@router.get("/new")
def new(owner: TheOwner, ruleset: str, kind: DocumentKind, using: str = "") -> Response:
    """`using` is a design or a fleet to begin a fleet or a scenario with."""
    contents, draft = owner.contents(shipyard_for(ruleset)), draft_type(ruleset, kind).blank()
    if using and kind != "design":
        draft.change(
            "add", "ships" if kind == "fleet" else "sides.0.seats.0.ships", using, contents
        )
    return _shown(owner, Editor(contents, kind, draft, new_id()))


@router.get("/papers/{paper_id}")
def edit(owner: TheOwner, paper_id: str, copy: bool = False) -> Response:
    _, shipyard, document, built_in = owner.document(paper_id)
    draft = draft_type(shipyard.ruleset, document.kind).of(document)
    editor = Editor(owner.contents(shipyard), document.kind, draft, paper_id)
    if copy or built_in:
        editor.id, editor.source = new_id(), "" if copy else paper_id
    if copy:
        name = f"{clipped(document.name)[:53]} (copy)"
        setattr(draft, "design" if document.kind == "design" else "name", name)
    return _shown(owner, editor)


async def _fields(request: Request) -> list[tuple[str, str]]:
    form = await request.form(max_files=0, max_fields=MOST_FIELDS)
    return [(name, value) for name, value in form.multi_items() if isinstance(value, str)]


Fields = Annotated[list[tuple[str, str]], Depends(_fields)]


def _posted(owner: Owner, fields: list[tuple[str, str]]) -> Editor:
    given: dict[str, Any] = dict(fields)
    contents = owner.contents(shipyard_for(given.get("ruleset")))
    if not re.fullmatch("[0-9a-f]{16}", given.get("paper", "")):
        raise Malformed(UNREADABLE)
    draft = draft_type(contents.shipyard.ruleset, given.get("kind", "")).read(nested(fields))
    return Editor(contents, given["kind"], draft, given["paper"], given.get("source", ""))


@router.post("/preview")
def preview(owner: TheOwner, fields: Fields) -> Response:
    return _shown(owner, _posted(owner, fields), "live.html")


def _saved(owner: Owner, editor: Editor) -> Editor:
    if editor.document is None:
        raise Malformed(f"Not saved. {editor.fault}")
    owner.admit()
    refitted = owner.library.save(owner.id, editor.contents.shipyard, editor.id, editor.document)
    after = Editor(owner.contents(editor.contents.shipyard), editor.kind, editor.draft, editor.id)
    if refitted:
        others = counted(refitted, "fleet or scenario", "fleets or scenarios")
        after.notice = f"Its ships are refitted in {others}. Games keep their own copies."
    return after


@router.post("/draft")
def change(owner: TheOwner, fields: Fields) -> Response:
    """`do` is `save`, or a verb, a place in the draft, and perhaps what to add there."""
    editor, given = _posted(owner, fields), dict(fields)
    verb, where, what, *_ = [*given.get("do", "").split(" ", 2), "", ""]
    try:
        if verb == "save":
            editor = _saved(owner, editor)
        elif verb:
            editor.picked = what or given.get(f"pick.{where}", "")
            editor.draft.change(verb, where, editor.picked, editor.contents)
    except (Malformed, StorageError, HTTPException) as fault:
        editor.refusal = fault.detail if isinstance(fault, HTTPException) else str(fault)
    response = _shown(owner, editor, "draft.html")
    if editor.id in editor.contents.documents:
        response.headers["HX-Replace-Url"] = f"/shipyard/papers/{editor.id}"
    return response
