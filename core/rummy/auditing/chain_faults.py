"""What is wrong with a log whose hash chain breaks."""

from rummy.records import log
from rummy.records.record import Record


def ends_torn(record: Record, whole: int) -> bool:
    """Whether all that follows the first `whole` lines is one that was half written."""
    return whole == len(record.lines) - 1 and log.is_torn(record.lines[-1])


def chain_fault(record: Record, whole: int) -> str:
    """Why the line after the first `whole` ones does not continue the chain."""
    if record.lines[whole] == log.LOST:
        return f"the library is damaged, and the game is lost from line {whole + 1} on"
    if ends_torn(record, whole):
        return f"the last line ({whole + 1}) is torn; the game is whole up to the move before"
    return (
        f"the hash chain breaks at line {whole + 1}: "
        "that line was changed, or one was added or removed before it"
    )
