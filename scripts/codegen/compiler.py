"""Runs protoc and buf."""

import json
import subprocess
import sys
import sysconfig
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from google.api import annotations_pb2
from google.protobuf.descriptor_pb2 import FileDescriptorSet
from grpc_tools import protoc  # type: ignore[import-untyped]

ROOT = Path(__file__).resolve().parents[2]
_PUBLIC, _STORED = "proto", "server"
_SOURCE_ROOTS = (ROOT / _PUBLIC, ROOT / _STORED)
_GOOGLE = (Path(annotations_pb2.__file__).parents[2], files("grpc_tools") / "_proto")
# Only the server reads stored messages, so a file may move and a field may get another name. buf
# pairs messages by their names, so a message that was renamed would not be compared at all.
_STORED_RULES = {"version": "v2", "breaking": {"use": ["WIRE", "PACKAGE_MESSAGE_NO_DELETE"]}}


def python(names: list[str]) -> dict[Path, str]:
    """The Python that belongs beside the named .proto files, or beside all of them."""
    known = {source.stem for root in _SOURCE_ROOTS for source in _sources(root)}
    if unknown := set(names) - known:
        sys.exit(f"There is no {min(unknown)}.proto")
    outputs = {}
    for root in _SOURCE_ROOTS:
        with TemporaryDirectory() as scratch:
            for source in _sources(root):
                if names and source.stem not in names:
                    continue
                kinds = ["python", "pyi"]
                if "\nservice " in source.read_text(encoding="utf-8"):
                    kinds.append("grpc_python")
                _protoc(ROOT, *(f"--{kind}_out={scratch}" for kind in kinds), source)
            for path in Path(scratch).rglob("*.py*"):
                outputs[root / path.relative_to(scratch)] = path.read_text(encoding="utf-8")
    return outputs


def python_on_disk() -> list[Path]:
    patterns = ("*_pb2.py", "*_pb2.pyi", "*_pb2_grpc.py")
    return [path for root in _SOURCE_ROOTS for glob in patterns for path in root.rglob(glob)]


def public_descriptors() -> FileDescriptorSet:
    """The public API with its comments, and all that it imports."""
    return FileDescriptorSet.FromString(_image(ROOT, _PUBLIC))


def lint() -> bool:
    return _buf("lint", _PUBLIC, "--config", ROOT / "buf.yaml", "--path", "boardhall")


def is_compatible() -> bool:
    """Whether the API and the stored messages are compatible with those of the last release."""
    commit = _output(ROOT / "scripts/release-commit").decode().strip()
    results = []
    with TemporaryDirectory() as scratch:
        release, image = Path(scratch), Path(scratch, "release.binpb")
        archive = _output("git", "-C", ROOT, "archive", commit, _PUBLIC, _STORED)
        subprocess.run(["tar", "-xC", release], input=archive, check=True)
        for folder, package, rules in (
            (_PUBLIC, "boardhall", ROOT / "buf.yaml"),
            (_STORED, "boardhall_server", json.dumps(_STORED_RULES)),
        ):
            image.write_bytes(_image(release, folder))
            flags = ("--against", image, "--config", rules, "--path", package, "--exclude-imports")
            results.append(_buf("breaking", folder, *flags))
    return all(results)


def _buf(verb: str, folder: str, *flags: object) -> bool:
    """buf is given a descriptor set, so that it needs no registry to find Google's imports."""
    command = [Path(sysconfig.get_path("scripts"), "buf"), verb, "-#format=binpb", *flags]
    image = _image(ROOT, folder)
    return subprocess.run(list(map(str, command)), input=image, check=False).returncode == 0


def _image(checkout: Path, folder: str) -> bytes:
    with TemporaryDirectory() as scratch:
        image = Path(scratch, "image.binpb")
        flags = ("--include_imports", "--include_source_info", f"-o{image}")
        _protoc(checkout, *flags, *_sources(checkout / folder))
        return image.read_bytes()


def _output(*command: object) -> bytes:
    """A command that fails has said why on its standard error."""
    result = subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, check=False)
    if result.returncode:
        sys.exit(1)
    return result.stdout


def _sources(root: Path) -> list[Path]:
    return sorted(root.rglob("*.proto"))


def _protoc(checkout: Path, *arguments: object) -> None:
    includes = (checkout / _PUBLIC, checkout / _STORED, *_GOOGLE)
    if protoc.main(["protoc", *(f"-I{path}" for path in includes), *map(str, arguments)]):
        sys.exit(1)
