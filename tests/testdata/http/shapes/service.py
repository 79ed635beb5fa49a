import base64
import os

import fastapi
import uvicorn
from routes import served_router

import contracts


class Service:
    async def create(self, widget):
        return contracts.WidgetRead(id="1", name=widget.name)

    async def change(self, id, patch):
        assert patch.save() == {"note": None}

    async def picture(self, content_type, data):
        size = len(base64.b64decode(data))
        return contracts.PictureResult(size=size, was=content_type.value, body=data)

    async def pipes(self, colors):
        return contracts.PipesResult(counts=[len(each) for each in colors])


app = fastapi.FastAPI()
app.include_router(served_router(Service()))
uvicorn.run(app, host="127.0.0.1", port=int(os.environ["PORT"]), log_level="warning")
