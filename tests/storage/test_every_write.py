"""Code that writes or deletes a file goes through `storage.whole_file`, or is listed here with a reason."""

import ast
import re
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

ALLOWED = {
    "storage/whole_file.py": "the routine itself",
    "firmware/home/fat_safe.py": "the save for FAT",
    "firmware/stage/custom_clips.py": "deletes its own copies, in a temporary folder",
    "hal/buses.py": "opens a device",
    "hardware/board/export.py": "fills a temporary folder",
    "hardware/image/application.py": "fills the build's temporary folder",
    "hardware/image/boot.py": "fills the build's temporary folder",
    "hardware/image/build.py": "fills the build's temporary folder",
    "hardware/image/device_tree.py": "fills the build's temporary folder",
    "hardware/image/initramfs.py": "fills the build's temporary folder",
    "hardware/image/partitions.py": "fills the build's temporary folder",
    "hardware/image/root.py": "fills the build's temporary folder",
    "hardware/image/host.py": "renames a finished folder into the cache",
    "sounds/early_decoder.py": "Only its pipes, and the null device.",
    "sounds/converter.py": "writes a decoded copy, in a temporary folder",
    "sounds/render/custom_folder.py": "deletes clips that match their recorded hash",
    "sounds/render/store.py": "deletes clips that it rendered",
    "zandar/cli/record.py": "only creates a file, and keeps the rows so far, which cannot be recorded again",
    "zandar/failed_start.py": "keeps notes in the service's folder in memory, and clears that",
    "zandar/play/launch.py": "opens the null device",
    "zandar/testing.py": "fills a test's temporary folder",
    "zandar/web/builder/clips.py": "encodes into memory",
}
_ALWAYS = re.compile(
    r"\.(write_text|write_bytes|unlink|rmdir|rename|truncate|symlink_to|hardlink_to|tofile|O_WRONLY|O_RDWR)$"
    r"|^shutil\.(copy|copy2|copyfile|copytree|move|rmtree)$|^os\.(remove|replace)$"
)


def writes(source):
    """Line numbers. A library's `save` passes if it is given a file that is open already, or a buffer."""
    tree = ast.parse(source)
    opened = {
        ast.unparse(node.optional_vars if isinstance(node, ast.withitem) else node.targets[0])
        for node in ast.walk(tree)
        if (isinstance(node, ast.withitem) and node.optional_vars)
        or (isinstance(node, ast.Assign) and "BytesIO()" in ast.unparse(node.value))
    }
    for node in ast.walk(tree):
        if (isinstance(node, ast.Attribute) and _ALWAYS.search(ast.unparse(node))) or (
            isinstance(node, ast.Call) and _call_writes(node, opened)
        ):
            yield node.lineno


def _call_writes(call, opened):
    function = ast.unparse(call.func)
    name, arguments = function.rpartition(".")[2], [ast.unparse(argument) for argument in call.args]
    if name in ("open", "fdopen", "open_file"):
        modes = arguments + [ast.unparse(keyword.value) for keyword in call.keywords]
        return any(re.fullmatch(r"'[rbt]*[wax+][bt+]*'", mode) for mode in modes)
    if function.endswith(".replace"):
        return len(arguments) == 1 and not call.keywords  # Of a path. That of a string takes two.
    if function == "soundfile.write" or ("." in function and name in ("save", "savefig", "export")):
        return (
            bool(arguments)
            and arguments[0] not in opened
            and not function.endswith(("writer.save", "super().save"))
        )
    return False


def test_no_other_file_writes():
    packages = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["package-dir"]
    paths = (path for folder in packages.values() for path in (ROOT / folder).rglob("*.py"))
    found = {path.relative_to(ROOT).as_posix() for path in paths if any(writes(path.read_text("utf-8")))}

    # The installer also removes and links files. Its own tests hold it to what it has made.
    assert {name for name in found if not name.startswith("hardware/install/")} == ALLOWED.keys()


@pytest.mark.parametrize(
    "line",
    [
        "path.write_text('')",
        "open(path, 'w')",
        "path.open(mode='r+b')",
        "os.open(path, os.O_WRONLY)",
        "shutil.copy(a, b)",
        "draft.replace(path)",
        "figure.savefig(path)",
        "image.save(path)",
        "mesh.export(path)",
    ],
)
def test_each_way_of_writing_is_noticed(line):
    assert list(writes(line)) == [1]
