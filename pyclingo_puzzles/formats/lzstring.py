"""lz-string in its Base64 form, as f-puzzles packs its links.

The packages for it cannot cap the output, which can grow with the square of the input.
"""

from string import ascii_lowercase, ascii_uppercase, digits

from ..puzzle import PuzzleError
from .common import LONGEST_UNPACKED

_BASE_64 = ascii_uppercase + ascii_lowercase + digits + "+/"


def unpack(payload: str) -> str:
    payload = payload.rstrip("=")
    damaged = PuzzleError("the link is damaged or cut short")
    if len(payload) > LONGEST_UNPACKED // 10 or not set(payload) <= set(_BASE_64):
        raise damaged
    bits, position = "".join(f"{_BASE_64.index(char):06b}" for char in payload), 0

    def take(width: int) -> int:
        nonlocal position
        position += width
        if position > len(bits):
            raise damaged
        return int(bits[position - width : position][::-1], 2)

    table, output, length = ["", "", ""], list[str](), 0
    while (code := take(len(table).bit_length())) != 2:
        if code < 2:
            table.append(phrase := chr(take(16 if code else 8)))
        elif code < len(table):
            phrase = table[code]
        elif code == len(table) and output:
            phrase = output[-1] + output[-1][0]
        else:
            raise damaged
        if output:
            table.append(output[-1] + phrase[0])
        output.append(phrase)
        if (length := length + len(phrase)) > LONGEST_UNPACKED:
            raise PuzzleError(f"the link unpacks to more than {LONGEST_UNPACKED:,} characters")
    return "".join(output).encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def pack(text: str) -> str:
    data = text.encode("utf-16-le", "surrogatepass")
    units = [chr(data[k] | data[k + 1] << 8) for k in range(0, len(data), 2)]
    codes: dict[str, int] = {}
    unsent: set[str] = set()
    bits: list[str] = []
    size = 3  # of the table that a reader has by now

    def put(value: int, width: int) -> None:
        bits.append(f"{value:0{width}b}"[::-1])

    def send(phrase: str) -> None:
        nonlocal size
        width, size = size.bit_length(), size + 1 if bits else size
        if phrase in unsent:
            unsent.remove(phrase)
            put(ord(phrase) > 255, width)
            put(ord(phrase), 16 if ord(phrase) > 255 else 8)
            size += 1
        else:
            put(codes[phrase], width)

    phrase = ""
    for unit in units:
        if unit not in codes:
            codes[unit] = len(codes) + 3
            unsent.add(unit)
        if phrase + unit in codes:
            phrase += unit
        else:
            send(phrase)
            codes[phrase + unit] = len(codes) + 3
            phrase = unit
    if phrase:
        send(phrase)
    put(2, size.bit_length())
    stream = "".join(bits)
    stream += "0" * (6 - len(stream) % 6)
    packed = "".join(_BASE_64[int(stream[k : k + 6], 2)] for k in range(0, len(stream), 6))
    return packed + "=" * (-len(packed) % 4)
