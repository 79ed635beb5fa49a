import json
import math

import models
from generated import sample_round_trips, store_adapters


class Store(models.Store):
    def load(self, value):
        return value

    async def save(self, value):
        return value

    async def list(self, value):
        return value


def text(input, ctx):
    context = models.SaveContext(
        collection_format="array" if input["array"] else "object", use_shorthand=not input["long"]
    )
    try:
        return json.loads(models.All.from_json(input["text"]).to_json(context))
    except models.ModelError as error:
        return {"refused": list(error.path)}


def exact(input, ctx):
    try:
        return models.All.from_json(input).to_json()
    except models.ModelError as error:
        return str(error)


def hooks(input, ctx):
    seen = {"before": [], "loaded": 0, "saving": 0, "after": []}

    def before(value, path):
        seen["before"].append(path)
        return "expanded" if value == "$" else value

    def loaded(model):
        seen["loaded"] += 1
        return model

    def saving(model):
        seen["saving"] += 1
        return model

    def after(value, path):
        seen["after"].append(path)
        return value if path else {**value, "stamped": True}

    model = models.All.from_json(input, models.LoadContext(pre_process=before, post_process=loaded))
    return {"value": model.save(models.SaveContext(pre_save=saving, post_save=after)), **seen}


def wire(input, ctx):
    return models.Options(max_tokens=1, seed=2, other="x").to_wire(input)


def built(input, ctx):
    def saved(model):
        try:
            return model.save()
        except models.ModelError as error:
            return str(error)

    return [
        saved(models.Message.user("{author}")),
        saved(models.Message.create_author("me")),
        saved(models.All(clear=None)),
        saved(models.All(small=10)),
        saved(models.All(f64=math.nan)),
        saved(models.Labels(id="i", additional_properties={"id": 1})),
    ]


VECTOR_ADAPTERS = store_adapters(Store()) | sample_round_trips()
VECTOR_ADAPTERS |= {f"Loader.{each.__name__}": each for each in (text, exact, hooks, wire, built)}
