"""Zip files that keep their programs runnable."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile


def unzip(archive: Path, folder: Path, prefixes: tuple[str, ...] = ("",)) -> None:
    """Unpacks the members whose names start with one of `prefixes`."""
    with ZipFile(archive) as source:
        for member in source.infolist():
            if member.filename.startswith(prefixes):
                path = Path(source.extract(member, folder))
                if member.external_attr >> 16 & 0o100:
                    path.chmod(0o755)


def zip_folder(folder: Path, archive: Path) -> Path:
    """Packs the files under `folder`, named from there, and returns `archive`."""
    archive.parent.mkdir(parents=True, exist_ok=True)
    with ZipFile(archive, "w", ZIP_DEFLATED, strict_timestamps=False) as out:
        for path in sorted(folder.rglob("*")):
            if path.is_file():
                out.write(path, path.relative_to(folder))
    return archive
