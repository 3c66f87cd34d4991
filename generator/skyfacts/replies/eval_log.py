"""Inspect's `.eval` log: a zip archive with each sample in a JSON file of its own."""

import copy
import zlib
from zipfile import ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from zstandard import ZstdDecompressor

from skyfacts.formats.shape import parse_json
from skyfacts.replies.arrangements import record_replies
from skyfacts.replies.found import Found, ReadOptions

# `zipfile` knows this method only from Python 3.14.
_ZSTANDARD = 93
# Most of a sample's size, and nothing of its reply.
_TRANSCRIPT = ("events", "events_data", "attachments")


def _unpacked(archive: ZipFile, member: ZipInfo) -> bytes:
    """Unpack no more than the size that the archive declares, which is what the limit was held against."""
    if member.compress_type != _ZSTANDARD:
        with archive.open(member) as file:
            return file.read(member.file_size)
    # Told that the member is not compressed, `zipfile` hands over its bytes as they are.
    packed = copy.copy(member)
    packed.compress_type = ZIP_STORED
    packed.file_size = member.compress_size
    del packed.CRC  # it is that of the unpacked bytes
    with ZstdDecompressor().stream_reader(archive.read(packed), read_across_frames=True) as stream:
        data = stream.read(member.file_size)
    if zlib.crc32(data) != member.CRC:
        raise BadZipFile(f"{member.filename} fails its checksum")
    return data


def _sample(archive: ZipFile, member: ZipInfo, where: str) -> object:
    sample = parse_json(_unpacked(archive, member), where)
    if isinstance(sample, dict):
        return {field: value for field, value in sample.items() if field not in _TRANSCRIPT}
    return sample


def eval_log_replies(archive: ZipFile, name: str, options: ReadOptions) -> Found:
    # A sample that was tried again is written again under its name, and the last one counts.
    members = {
        f"{name}, {member.filename}": member
        for member in archive.infolist()
        if member.filename.startswith("samples/") and member.filename.endswith(".json")
    }
    samples = [(where, _sample(archive, member, where)) for where, member in members.items()]
    return record_replies(samples, name, options)
