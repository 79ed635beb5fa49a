"""An event loop stands still between vectors, so its late requests come only during one."""

from support import write
from support.command import run, vector_file
from support.exchanges import exchange, failed, vector

ADAPTER = """
import { setTimeout as sleep } from "node:timers/promises";
const get = async (path) => (await fetch(process.env.VECTOR_CONFORMANCE_SERVER_URL + path)).status;
async function invoke({ wait = 0, late }) {
  await sleep(wait);
  if (late) setTimeout(get, late, "/late");
  return get("/own");
}
export const vectorAdapters = { "C.op": { invoke } };
"""


def test_a_bystander_passes_though_the_wait_for_quiet_held_a_request_back(tmp_path):
    inputs = {"first": {}, "soon": {"late": 150}, "later": {"late": 700}, "by": {"wait": 300}}
    vectors = [vector(name, input_, exchange("/own")) for name, input_ in inputs.items()]
    path = vector_file(write(tmp_path, {"a.mjs": ADAPTER}), "C", op=vectors)
    done = run("typescript", "a.mjs", path, cwd=tmp_path)
    assert (failed(done), done.problems) == (["soon", "later"], []), done.output
