"""One page of a PDF: the lines that a person sees on it, and what else is drawn there."""

import ctypes
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import pypdfium2
from pypdfium2 import raw

from stylotree.evidence.formats.marks import MIN_LEGIBLE_POINTS
from stylotree.evidence.formats.pdf_lines import Box, Letters, Line

WATERMARK_POINTS = 20
_MARGIN = 0.08
# Lettering that was turned into outlines has about one path to a letter.
_MANY_PATHS = 200


@dataclass
class Page:
    lines: list[Line] = field(default_factory=list)
    stamps: list[str] = field(default_factory=list)
    """Watermarks, and what the file itself declares a header or footer."""
    hidden: list[str] = field(default_factory=list)
    pictured: float = 0
    """The share of the page that pictures cover."""
    pictured_alone: float = 0
    """Counting only those with no text over them."""
    has_ocr: bool = False
    has_typed_answers: bool = False


@dataclass(frozen=True, eq=False)
class _Run:
    """A text object, which is what PDF draws in one go."""

    handle: Any
    box: Box
    points: float
    degrees: float
    colour: tuple[int, ...]
    """Red, green, blue and opacity, each up to 255."""
    is_inked: bool
    is_declared_furniture: bool


def read_page(source: Any) -> Page:
    sheet, page = Box(*source.get_bbox()), Page(has_typed_answers=_has_typed_answers(source))
    runs, pictures, grounds, paths = [], [], [], 0
    for kind, handle, box, matrix, forms in _objects(source.raw, pypdfium2.PdfMatrix(), ()):
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            runs.append(_run(handle, box, matrix, forms))
        elif kind == raw.FPDF_PAGEOBJ_IMAGE:
            pictures.append(box)
        elif kind == raw.FPDF_PAGEOBJ_SHADING or min(_colour(handle)[:3]) < 250:
            grounds.append(box)
            paths += 1
    lengths: Counter[int] = Counter()
    for run in runs:
        if not _is_slanted(run):
            lengths[round(run.degrees / 90) % 4 * 90] += math.ceil(
                max(run.box.width, run.box.height) / (run.points or 1)
            )
    direction = max(lengths, key=lengths.__getitem__, default=0)

    unseen = set(_unseen(runs, sheet, pictures + grounds))
    stamps = {run for run in runs if run not in unseen and _is_stamp(run, runs, sheet, direction)}
    letters = source.get_textpage()
    if apart := [run for run in runs if run in unseen or run in stamps]:
        copies = set(_copies(runs))
        for run in apart:
            if run not in copies:
                (page.stamps if run in stamps else page.hidden).append(_text(run, letters))
            raw.FPDFPageObj_SetIsActive(run.handle, False)
        # Laid out afresh, so that they neither join the lines that they cross nor break them.
        letters = source.get_textpage()
    page.lines = list(Letters(letters, sheet, direction).lines())

    body = [run for run in runs if run not in unseen and run not in stamps]
    page.has_ocr = bool(pictures) and 2 * sum(not run.is_inked for run in body) > len(body)
    page.pictured = 1 if paths >= _MANY_PATHS and not body else sum(box.area for box in pictures) / sheet.area
    alone = (box for box in pictures if not any(box.holds_middle_of(run.box) for run in body))
    page.pictured_alone = sum(box.area for box in alone) / sheet.area
    return page


def _objects(parent: Any, matrix: Any, forms: tuple[Any, ...]) -> Iterator[tuple[int, Any, Box, Any, tuple[Any, ...]]]:
    """With their places on the page, and the forms that hold them. A form is a group with a matrix of its own."""
    count, get = (
        (raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject)
        if forms
        else (raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject)
    )
    sides, own = [ctypes.c_float() for _ in range(4)], raw.FS_MATRIX()
    for index in range(count(parent)):
        kind = raw.FPDFPageObj_GetType(handle := get(parent, index))
        raw.FPDFPageObj_GetMatrix(handle, own)
        placed = pypdfium2.PdfMatrix.from_raw(own).multiply(matrix)
        if kind == raw.FPDF_PAGEOBJ_FORM:
            yield from _objects(handle, placed, (*forms, handle))
        elif raw.FPDFPageObj_GetBounds(handle, *sides):
            box = Box(*(side.value for side in sides))
            yield kind, handle, Box(*matrix.on_rect(*box)) if forms else box, placed, forms


def _run(handle: Any, box: Box, matrix: Any, forms: tuple[Any, ...]) -> _Run:
    raw.FPDFTextObj_GetFontSize(handle, size := ctypes.c_float())
    mode = raw.FPDFTextObj_GetTextRenderMode(handle)
    is_outlined = mode in (raw.FPDF_TEXTRENDERMODE_STROKE, raw.FPDF_TEXTRENDERMODE_STROKE_CLIP)
    colour = _colour(handle, raw.FPDFPageObj_GetStrokeColor if is_outlined else raw.FPDFPageObj_GetFillColor)
    points, degrees = abs(size.value) * math.hypot(matrix.c, matrix.d), math.degrees(math.atan2(matrix.b, matrix.a))
    is_inked = mode != raw.FPDF_TEXTRENDERMODE_INVISIBLE and colour[3] > 0
    return _Run(handle, box, points, degrees, colour, is_inked, any(map(_is_declared_furniture, (handle, *forms))))


def _colour(handle: Any, get: Any = raw.FPDFPageObj_GetFillColor) -> tuple[int, ...]:
    parts = [ctypes.c_uint() for _ in range(4)]
    return tuple(part.value for part in parts) if get(handle, *parts) else (0, 0, 0, 255)


def _unseen(runs: list[_Run], sheet: Box, grounds: list[Box]) -> Iterator[_Run]:
    """Text without ink over a picture is OCR's reading of that picture, and stays."""
    has_ink = any(run.is_inked for run in runs)
    for run in runs:
        is_blank = min(run.colour[:3]) >= 250 if run.is_inked else has_ink
        # Bitmap fonts misstate their size, so the drawn size has to agree. A space has none.
        is_tiny = run.points < MIN_LEGIBLE_POINTS and 0 < 6 * run.box.height < min(run.box.width, 12)
        is_off_sheet = (
            run.box.right < sheet.left
            or run.box.left > sheet.right
            or run.box.top < sheet.bottom
            or run.box.bottom > sheet.top
        )
        if is_tiny or is_off_sheet or (is_blank and not any(ground.holds_middle_of(run.box) for ground in grounds)):
            yield run
    yield from _copies(runs)


def _copies(runs: list[_Run]) -> Iterator[_Run]:
    """OCR of a page that had its text already."""
    inked = [run.box for run in runs if run.is_inked and run.points < WATERMARK_POINTS and not _is_slanted(run)]
    for run in runs:
        if not run.is_inked and any(box.holds_middle_of(run.box) or run.box.holds_middle_of(box) for box in inked):
            yield run


def _is_slanted(run: _Run) -> bool:
    """More than a page that lay askew on the scanner."""
    return 10 < run.degrees % 90 < 80


def _is_stamp(run: _Run, runs: list[_Run], sheet: Box, direction: int) -> bool:
    if _is_slanted(run) or (run.is_inked and run.colour[3] < 128) or run.is_declared_furniture:
        return True
    if round((run.degrees - direction) / 90) % 4:
        across, up = _MARGIN * sheet.width, _MARGIN * sheet.height
        inner = Box(sheet.left + across, sheet.bottom + up, sheet.right - across, sheet.top - up)
        if not inner.holds_middle_of(run.box):
            return True
    if run.points < WATERMARK_POINTS or not run.is_inked:
        return False
    # Titles are grey at times, but seldom both so light and so large.
    lightness = 255 - (255 - sum(run.colour[:3]) / 3) * run.colour[3] / 255
    is_pale = (120 if run.points >= 2 * WATERMARK_POINTS else 165) < lightness < 250
    return is_pale or any(2 * other.points < run.points and _cross(run.box, other.box) for other in runs)


def _cross(stamp: Box, line: Box) -> bool:
    """A large initial stands beside its lines, and a title above them."""
    overlap = min(stamp.right, line.right) - max(stamp.left, line.left)
    return stamp.bottom < line.bottom < line.top < stamp.top and overlap > stamp.height / 2


def _is_declared_furniture(handle: Any) -> bool:
    """Only watermarks, headers and the like have a subtype. A bare /Artifact also marks hyphens, or whole pages."""
    for index in range(raw.FPDFPageObj_CountMarks(handle)):
        mark = raw.FPDFPageObj_GetMark(handle, index)
        if raw.FPDFPageObjMark_GetParamValueType(mark, b"Subtype") != raw.FPDF_OBJECT_UNKNOWN:
            name = (raw.FPDF_WCHAR * 16)()
            raw.FPDFPageObjMark_GetName(mark, name, ctypes.sizeof(name), ctypes.c_ulong())
            if _decoded(name) == "Artifact":
                return True
    return False


def _decoded(buffer: Any) -> str:
    return bytes(buffer).decode("utf-16-le", errors="replace").rstrip("\0")


def _text(run: _Run, letters: Any) -> str:
    size = raw.FPDFTextObj_GetText(run.handle, letters, None, 0)
    raw.FPDFTextObj_GetText(run.handle, letters, buffer := (raw.FPDF_WCHAR * (size // 2))(), size)
    return _decoded(buffer)


def _has_typed_answers(source: Any) -> bool:
    """Those lie in a layer above the page."""
    found = False
    for index in range(raw.FPDFPage_GetAnnotCount(source)):
        note = raw.FPDFPage_GetAnnot(source, index)
        key = {raw.FPDF_ANNOT_WIDGET: b"V", raw.FPDF_ANNOT_FREETEXT: b"Contents"}.get(raw.FPDFAnnot_GetSubtype(note))
        if key and raw.FPDFAnnot_GetValueType(note, key) == raw.FPDF_OBJECT_STRING:
            found |= raw.FPDFAnnot_GetStringValue(note, key, None, 0) > 2  # bytes, with the terminator
        raw.FPDFPage_CloseAnnot(note)
    return found
