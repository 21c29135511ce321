"""The small edits of some functions, the likeliest first. The same code always gives the same edits."""

import ast
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from .additions import extensions, wrappings
from .changes import Labelled, Vocabulary, basic_changes
from .program import owner
from .rarer_changes import rarer_changes

Definition = ast.FunctionDef | ast.Lambda
Nesting = ast.For | ast.While | ast.If
NO_VARIABLES = ("self", "np", "torch", "nn")
COUNTER = "__tick__"
TICK = ast.parse(f"{COUNTER}()", mode="eval").body


@dataclass(frozen=True)
class Site:
    """Where a node hangs in its function."""

    function: int
    parent: ast.AST
    field: str
    index: int | None
    node: Any
    statement: ast.AST

    @cached_property
    def number(self) -> int:
        """Which node of its statement this is."""
        return next(number for number, node in enumerate(ast.walk(self.statement)) if node is self.node)

    def put(self, node: object) -> None:
        if self.index is None:
            setattr(self.parent, self.field, node)
        else:
            getattr(self.parent, self.field)[self.index] = node


@dataclass(frozen=True)
class Change:
    site: Site
    label: str
    new: Any
    blamed: Any  # the node to point at


Edit = tuple[Change, ...]


def rounds_of_edits(functions: Sequence[Definition], words: Sequence[Vocabulary]) -> Iterator[list[Edit]]:
    """An edit of a later round could merely make up for a slip that one of an earlier round undoes."""
    sites = [site for number, function in enumerate(functions) for site in _sites(number, function, function)]

    def changes(kind: Callable[[Site, Vocabulary], Iterable[Labelled]]) -> list[Change]:
        return [
            Change(site, label, new, _blamed(site))
            for site in sites
            for label, new in kind(site, words[site.function])
            if not _is_bottomless(site, new)
        ]

    def basic(site: Site, own: Vocabulary) -> Iterable[Labelled]:
        is_variable = site.field != "func" and getattr(site.node, "id", "") not in NO_VARIABLES
        names = own.names if is_variable and not (site.field == "value" and _is_module(site, own)) else []
        return basic_changes(site.node, lambda name: _but(name, names), lambda key: _but(key, own.keys))

    def round_of(singles: list[Change]) -> list[Edit]:
        return [*((change,) for change in singles), *_repeated(singles)]

    def is_likely(change: Change) -> bool:
        function = change.site.function
        is_alike = words[function].are_alike(change.site.node, change.new)
        return is_alike and not _avoids(change, helpers) and not _orphans(change, read_once[function])

    read_once = list(map(_read_once, functions))
    helpers = {function.name for function in functions if isinstance(function, ast.FunctionDef)}
    first = changes(basic)
    yield round_of(list(filter(is_likely, first)))
    rarer = changes(lambda site, own: rarer_changes(site.node, own))
    yield round_of([*(filter(is_likely, rarer)), *_moves(sites)])
    yield round_of(changes(lambda site, own: wrappings(site.node, site.parent, site.field, own)))
    yield round_of([change for change in rarer if _avoids(change, helpers)])
    yield round_of(changes(lambda site, own: extensions(site.node, site.parent, site.field, own)))
    yield round_of([change for change in (*first, *rarer) if not is_likely(change)])


def _is_bottomless(site: Site, new: ast.AST) -> bool:
    """NumPy would read for ever from a bare `np.c_` or `np.r_`, or from a list that holds itself."""
    if any(getattr(node, "attr", "") in ("c_", "r_") for node in (site.node, new)):
        return True
    called = getattr(site.parent, "func", None)
    is_added = site.field == "args" and getattr(called, "attr", "") in ("append", "insert")
    return bool(called and is_added and getattr(new, "id", None) == owner(called))


def _avoids(change: Change, helpers: set[str]) -> bool:
    """Whether it calls something else in place of a helper, which hides any slip in that helper."""
    old, new = (getattr(node, "func", node) for node in (change.site.node, change.new))
    return getattr(old, "id", "") in helpers and new is not old


def _read_once(function: Definition) -> set[str]:
    """The variables that it makes, and reads in one place only."""
    names = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
    reads = Counter(node.id for node in names if isinstance(node.ctx, ast.Load))
    assigned = (node.targets[0] for node in ast.walk(function) if isinstance(node, ast.Assign))
    return {target.id for target in assigned if isinstance(target, ast.Name) and reads[target.id] == 1}


def _orphans(change: Change, read_once: set[str]) -> bool:
    """Whether it leaves a variable unused, which hides any slip on the line that makes it."""
    old = change.site.node
    return isinstance(old, ast.Name) and isinstance(old.ctx, ast.Load) and old.id in read_once


def _sites(function: int, parent: ast.AST, statement: ast.AST) -> Iterator[Site]:
    """In reading order, without signatures and docstrings."""
    for field in ("body",) if isinstance(parent, Definition) else parent._fields:
        content = getattr(parent, field, None)
        for index, node in enumerate(content) if isinstance(content, list) else [(None, content)]:
            if not isinstance(node, ast.AST) or field == "annotation" or _is_inert(node):
                continue
            within = node if isinstance(node, ast.stmt) else statement
            if isinstance(node, ast.expr | ast.stmt):
                yield Site(function, parent, field, index, node, within)
            yield from _sites(function, node, within)


def _is_inert(node: ast.AST) -> bool:
    """A docstring, or the counter that bounds a loop."""
    return isinstance(node, ast.Expr) and (isinstance(node.value, ast.Constant) or node.value is TICK)


def _is_module(site: Site, words: Vocabulary) -> bool:
    return isinstance(site.parent, ast.Attribute) and getattr(site.node, "id", "") not in words.names


def _but(word: str, words: list[str]) -> list[str]:
    return [other for other in words if other != word]


def _blamed(site: Site) -> ast.AST:
    """Pointing at one name or number would nearly give the edit away."""
    is_leaf = isinstance(site.node, ast.Name | ast.Constant)
    is_near = isinstance(site.parent, ast.expr | ast.Assign | ast.AugAssign | ast.Return)
    return site.parent if is_leaf and is_near and site.parent.lineno == site.node.lineno else site.node  # type: ignore[attr-defined]


def _moves(sites: Sequence[Site]) -> Iterator[Change]:
    """A statement one line further up, or one level further in or out; an `if` for an `elif`; a sum's second line."""
    for site in (site for site in sites if isinstance(site.node, ast.stmt) and site.index is not None):
        block, place, node = getattr(site.parent, site.field), site.index or 0, site.node
        before, after = block[:place], block[place + 1 :]
        whole = Site(site.function, site.parent, site.field, None, block, site.statement)
        if before and not _is_inert(before[-1]):
            yield Change(whole, "", [*before[:-1], node, before[-1], *after], node)
        if before and isinstance(first := before[-1], ast.Assign) and isinstance(node, ast.Expr):
            whole_sum = ast.Assign(first.targets, ast.BinOp(first.value, ast.Add(), node.value))
            yield Change(whole, "", [*before[:-1], _at(first, whole_sum), *after], node)
        if isinstance(node, ast.If) and [type(part) for part in node.orelse] == [ast.If]:  # an elif
            alone = ast.copy_location(ast.If(node.test, node.body, []), node)
            yield Change(whole, "", [*before, alone, *node.orelse, *after], node.orelse[0])
        if before and isinstance(outer := before[-1], Nesting):
            yield Change(whole, "", [*before[:-1], _with_body(outer, [*outer.body, node]), *after], node)
        if isinstance(node, Nesting) and len(own := [part for part in node.body if not _is_inert(part)]) > 1:
            without_first, without_last = (
                [part for part in node.body if part is not own[end]] for end in (0, -1)
            )
            yield Change(whole, "", [*before, _with_body(node, without_last), own[-1], *after], own[-1])
            yield Change(whole, "", [*before, own[0], _with_body(node, without_first), *after], own[0])


def _at(old: ast.stmt, new: ast.stmt) -> ast.stmt:
    return ast.fix_missing_locations(ast.copy_location(new, old))


def _with_body(statement: Nesting, body: list[ast.stmt]) -> Nesting:
    changed = copy(statement)
    changed.body = body
    return changed


def _repeated(changes: Sequence[Change]) -> Iterator[Edit]:
    """One change wherever it fits, wherever it fits one operand, and wherever it fits a line that was copied."""
    groups: dict[object, list[Change]] = defaultdict(list)
    shapes: dict[ast.AST, tuple[type, ...]] = {}
    for change in (change for change in changes if change.label and not _reads_its_own_target(change)):
        site = change.site
        if site.statement not in shapes:
            shapes[site.statement] = tuple(map(type, ast.walk(site.statement)))
        setting = (change.label, type(site.node), type(site.parent), site.field)
        groups[setting, site.function].append(change)
        if isinstance(site.node, ast.BinOp):
            groups[setting, site.function, owner(site.node.right)].append(change)
        groups[setting, shapes[site.statement], site.number].append(change)
    distinct = {tuple(map(id, group)): tuple(group) for group in groups.values() if len(group) > 1}
    return iter(distinct.values())


def _reads_its_own_target(change: Change) -> bool:
    targets = getattr(change.site.statement, "targets", ())
    return isinstance(change.new, ast.Name) and any(
        getattr(one, "id", "") == change.new.id for one in targets
    )
