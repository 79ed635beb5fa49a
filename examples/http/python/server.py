import os

import fastapi
import uvicorn
from contract_server import notes_router, render_api_router
from service import Notes, Renders

app = fastapi.FastAPI()
app.include_router(render_api_router(Renders()))
app.include_router(notes_router(Notes()))

if __name__ == "__main__":
    uvicorn.run(app, host="127.0.0.1", port=int(os.environ["PORT"]), log_level="warning")
