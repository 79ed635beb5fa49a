"""Loads descriptor sets, in any order and with any overlap, into one pool."""

import importlib
import re
from collections.abc import Mapping

from google.protobuf.descriptor import ServiceDescriptor
from google.protobuf.descriptor_pb2 import FileDescriptorProto, FileDescriptorSet
from google.protobuf.descriptor_pool import DescriptorPool
from google.protobuf.message import DecodeError

from ...core.errors import InputError
from ...core.text import printable

_BUNDLED = re.compile(r"google/protobuf/(\w+)\.proto")
_Files = dict[str, tuple[str, FileDescriptorProto]]


def services_in(sets: Mapping[str, bytes]) -> list[ServiceDescriptor]:
    """Returns the services of some sets, each given by its path. Raises InputError."""
    files: _Files = {}
    for path, data in sets.items():
        for file in _parse(path, data):
            file.ClearField("source_code_info")
            first_path, first = files.setdefault(file.name, (path, file))
            if first != file and not _BUNDLED.fullmatch(file.name):
                raise _refusal(path, f"its {file.name} differs from the one in {first_path}")
    pool, added = DescriptorPool(), set[str]()
    for name in list(files):
        _add(name, files, pool, added)
    return [each for name in files for each in pool.FindFileByName(name).services_by_name.values()]


def _parse(path: str, data: bytes) -> list[FileDescriptorProto]:
    try:
        files = list(FileDescriptorSet.FromString(data).file)
    except DecodeError:
        files = []
    if (data and not files) or not all(isinstance(f.name, str) and f.name for f in files):
        raise _refusal(path, "this is no descriptor set, as `protoc --descriptor_set_out` writes")
    return files


def _add(name: str, files: _Files, pool: DescriptorPool, added: set[str]) -> None:
    if name in added:
        return
    added.add(name)
    path, file = files[name]
    for imported in file.dependency:
        if imported not in files:
            files[imported] = (path, _bundled(imported, path, name))
        _add(imported, files, pool, added)
    try:
        pool.AddSerializedFile(file.SerializeToString())
    except TypeError as error:
        raise _refusal(path, f"its {name} cannot be loaded: {error}") from None


def _bundled(name: str, path: str, importer: str) -> FileDescriptorProto:
    """Returns the protobuf package's own copy of a well-known file."""
    try:
        module = importlib.import_module(f"google.protobuf.{_BUNDLED.findall(name)[0]}_pb2")
    except (IndexError, ImportError):
        cause = f"its {importer} imports {name}, which no descriptor set holds"
        hint = "Give that file's set too, or pass --include_imports to protoc."
        raise _refusal(path, f"{cause}. {hint}") from None
    return FileDescriptorProto.FromString(module.DESCRIPTOR.serialized_pb)


def _refusal(path: str, cause: str) -> InputError:
    return InputError(printable(f"{path}: {cause}"))
