"""Which settings of one puzzle in a file hold for the next."""

from collections.abc import Sequence

from ..kinds import KINDS
from .common import brief
from .headers import DOUBT, GAP, KEYS, Setting, parsed

_NEVER_CARRIED = "title", "author", "name", "status", "size", "regions", "@"
_RULES = "rules", "const", "encodings"
_LAYOUT = "box", "regions", "alphabet"
_TO_END = {"rules": "'rules: classic'", "const": "a 'rules:' line"}


def with_preamble(above: Sequence[Setting]) -> list[Setting]:
    """Settings that an empty line parts from a title below are the file's, not that puzzle's."""
    keys = [setting.key for setting in above]
    titles = [at for at, key in enumerate(keys) if key == "title"]
    gaps = [at for at in range(max(titles, default=0)) if keys[at] == GAP]
    end = max(gaps, default=0)
    return [*(setting._replace(for_all=True) for setting in above[:end]), *above[end:]]


def carried(settings: Sequence[Setting]) -> list[Setting]:
    """Those that may hold for the following grids too."""
    lasting = (
        s
        for s in settings
        if (s.key not in _NEVER_CARRIED and not s.is_clue) or (s.key == "regions" and s.for_all)
    )
    return [*{s[:3]: s for s in lasting if not _is_heading(s)}.values()]


def _is_heading(setting: Setting) -> bool:
    meant = setting.may_mean
    return bool(meant and (meant.key in _NEVER_CARRIED or meant.value in KINDS))


def still_in_force(kept: list[Setting], above: list[Setting], is_link: bool) -> list[Setting]:
    """What is left of the carried settings under those above the next puzzle.

    A link or a record `is_link`: it has a kind and a layout of its own.
    """
    keys = {s.key for s in above}.intersection(KEYS) - {"author"}
    if _names_further_kind(kept):  # no bare grid can be one, so it holds until another is named
        return [] if is_link or "kind" in keys else [s for s in kept if _key(s) not in keys]
    if is_link:
        kept = [s for s in kept if _key(s) in ("rules", "const")]
    return [after for s in kept if (after := _under(keys, s))] if keys else kept


def _key(setting: Setting) -> str:
    return (setting.may_mean or setting).key


def _names_further_kind(kept: list[Setting]) -> bool:
    return any(s.key == "kind" and (s.fault or parsed(s, "") not in KINDS) for s in kept)


def _under(keys: set[str], setting: Setting) -> Setting | None:
    """It goes on, ends, or is in doubt. Whatever we write has a `kind:` line, which ends it."""
    key = _key(setting)
    if key in keys or (key in ("box", "regions") and keys & {"box", "regions"}):
        return None
    if setting.for_all and "kind" not in keys:
        return setting
    ends = {"kind", "rules"} if key in _RULES else set(KEYS) - {"title", "name", "size"}
    if key not in (*_RULES, *_LAYOUT) or (keys & ends and not setting.for_all):
        return None
    if setting.fault:
        return setting
    line = brief(f"{key}: {setting.value}", 60)
    ending = _TO_END.get(key, "a 'rules:' line" if not setting.for_all else f"its own '{key}:'")
    fault = (
        f"does {line} on line {setting.line} hold for this puzzle too? "
        f"If so, repeat it here; if not, give this one {ending}"
    )
    return Setting(DOUBT, value=line, fault=fault, may_mean=setting, for_all=setting.for_all)
