from generated import echo_adapters, sample_round_trips

import contracts


async def same(self, value):
    return value


class Echo(contracts.Echo):
    options = point3 = collections = keywords = error = tree = shapes = circle = setting = same

    def scalars(self, value):
        return value

    def maybe(self, value=None):
        return value

    async def add(self, in_, step=1, *, cancellation=None):
        return in_ + step

    async def raise_(self, code):
        error = RuntimeError(code)
        error.typra_vector = {"code": code}
        raise error

    async def nothing(self):
        pass

    def present(self):
        return "here"


VECTOR_ADAPTERS = echo_adapters(Echo()) | sample_round_trips()
