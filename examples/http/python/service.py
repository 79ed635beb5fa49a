"""Implements the interfaces, and knows nothing of routes."""

import contracts
from contracts import HttpError, Note, Order, RenderError, RenderRequest, RenderResult, Search


class Renders(contracts.RenderApi):
    async def create(self, request_id: str, session: str, request: RenderRequest) -> RenderResult:
        if not request.prompt:
            raise HttpError.json(400, RenderError(message="empty prompt"))
        return RenderResult(text=f"{request_id}/{session}: {request.prompt}")


class Notes(contracts.Notes):
    async def search(
        self,
        folder: str,
        text: str,
        limit: int,
        after: int | None,
        exact: bool | None,
        score: float | None,
        order: Order | None,
        tags: list[str] | None,
        ids: list[int],
        trace: str | None = None,
        languages: list[str] | None = None,
        theme: str | None = None,
        *,
        cancellation: contracts.cancellation_token | None = None,
    ) -> Search:
        return Search(
            folder=folder,
            text=text,
            limit=limit,
            after=after,
            exact=exact,
            score=score,
            order=order,
            tags=tags,
            ids=ids,
            trace=trace,
            languages=languages,
            theme=theme,
        )

    async def save(self, folder: str, id: int, title: str, pinned: bool = False) -> Note:
        return Note(id=id, title=title, pinned=pinned)

    async def find(self, folder: str, id: int) -> Note | None:
        return Note(id=id, title=folder, pinned=False) if id else None

    async def preview(self, folder: str, markdown: str) -> str:
        return markdown

    async def remove(self, folder: str, ids: list[int]) -> None:
        if 0 in ids:
            raise HttpError.json(404, {"message": "no such note"})
