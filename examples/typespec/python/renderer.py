import re

from contracts import Renderer, RenderRequest, RenderResult, cancellation_token


def _fill(request: RenderRequest) -> str:
    return re.sub(r"\{\{(\w+)\}\}", lambda m: request.values.get(m[1], m[0]), request.prompt)


class TemplateRenderer(Renderer):
    def __init__(self) -> None:
        self.kept: list[str] = []

    async def render(
        self, request: RenderRequest, *, cancellation: cancellation_token | None = None
    ) -> RenderResult:
        return RenderResult(text=_fill(request))

    def preview(self, request: RenderRequest) -> str:
        return _fill(request).partition("\n")[0]

    async def commit(self, result: RenderResult) -> None:
        if not result.text:
            raise ValueError("empty")
        self.kept.append(result.text)
