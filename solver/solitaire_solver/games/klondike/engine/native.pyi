"""native.pxd, and the C library, as mypy sees them. A pointer to a struct is the struct, indexable."""

from typing import Any, Self, TypeAlias

Cards: TypeAlias = int
Places: TypeAlias = int
Options: TypeAlias = int
Word: TypeAlias = int
WordPtr: TypeAlias = Any
Block: TypeAlias = Any
Array: TypeAlias = Any

ACES: Cards
KINGS: Cards
DECK: Cards
GOLDEN: Word
COPIES_TO_GROW: bool
DRAW_ENDS: Array
HEIGHT_SHIFT: int
FOUNDATION_SHIFT: int
REDEAL: Options
NO_CARD: Options
UP: int
TO_SPACE: int
LONGEST_LINE: int
LONGEST_GAME: int
DEEPEST: int
MOST_TRAPS: int
BUNDLE: int
NOBODY: int
FACE_DOWN: Cards
ROWS: int
WIDE: int
NARROW: int
CURVE_STEPS: int
ROW_ONE: int
WEIGHT_ONE: int
CERTAIN: int

def bit(index: int) -> Word: ...
def count(bits: Word) -> int: ...
def lowest(bits: Word) -> int: ...
def highest(bits: Word) -> int: ...
def unlikely(condition: int) -> bool: ...
def prefetch(address: object) -> None: ...
def reallocate_zeroed(block: object, size: int, new_size: int) -> Any: ...
def release(block: object, size: int) -> None: ...
def rate(weights: Weights, features: Features, chance: object) -> None: ...
def pool(weights: Weights, features: Features, pooled: object) -> None: ...
def unpool(weights: Weights, features: Features, pooled: object, slopes: object) -> None: ...
def malloc(size: int) -> Any: ...
def free(block: object) -> None: ...
def memcpy(target: object, source: object, size: int) -> None: ...
def memmove(target: object, source: object, size: int) -> None: ...
def memset(target: object, byte: int, size: int) -> None: ...
def PyErr_CheckSignals() -> int: ...

class _Struct:
    def __init__(self, *fields: object) -> None: ...
    def __getitem__(self, index: int) -> Self: ...
    def __setitem__(self, index: int, value: Self) -> None: ...
    def __add__(self, offset: int) -> Self: ...
    def __sub__(self, offset: int) -> Self: ...

class Tuning(_Struct):
    first_dive: Word
    longest_dive: Word
    dive_share: Word
    noise: int
    seed: Word
    buffer: int
    table_growth: int
    head_start: Word
    ladder_share: Word
    first_rung: int
    rung_step: int
    first_trap: Word
    trap_interval: Word
    traps: int
    trust: int
    dealt: int
    height: int
    freeing: int
    in_stock: int
    up: int
    dealt_rival: int
    stock_rival: int
    lowering: int
    passed: int
    late: int

class Layout(_Struct):
    under: Array
    dealt: Array
    home: Array
    stock_card: Array
    stock_from: Array
    hand: Cards
    ordered: Places
    every_draw: Places
    draws_for: Array
    draw: int
    limited: int
    returnable: Cards
    fillers: Cards
    any_space: int
    columns: int
    goal: int
    lids: Cards
    pruning: int
    tuning: Tuning
    lateness: Array

class State(_Struct):
    found: Cards
    anchored: Cards
    loose: Cards
    stock: Cards
    key: Word
    reach: Places
    later: Places
    cursor: int
    redeals: int
    spaces: int
    step: int
    lowered: Cards

class Moves(_Struct):
    up: Cards
    across: Cards

class LineUp(_Struct):
    size: int
    moves: Array

class Sleepers(_Struct):
    cards: Cards
    rising: Cards

class Tried(_Struct):
    asleep: Sleepers
    this_pass: Places
    next_pass: Places

class Stack(_Struct):
    states: State
    size: int
    capacity: int
    overflowed: int

class Entry(_Struct):
    key: Word
    tried: Options
    redeals: int

class Unsettled(_Struct):
    entry: Entry
    tried: Options

class Trail(_Struct):
    marks: Unsettled
    size: int
    capacity: int

class Table(_Struct):
    entries: Entry
    size: Word
    used: Word

class Pause(_Struct):
    up: Cards
    gone: Places
    cursor: int

class Outlook(_Struct):
    filled: Places
    first: Places
    wanted: Places
    gone: Places
    stops: Places
    known: Cards
    free: Cards
    top: Cards
    cursor: int
    redeals: int
    in_turn: int
    paused: int
    card: Array
    pauses: Pause

class Progress(_Struct):
    state: State
    seats: Cards
    bottoms: Cards
    length: int

class Steps(_Struct):
    size: int
    steps: Array

class Path(_Struct):
    size: int
    states: State

class Scene(_Struct):
    waiting: Cards
    loose: Cards
    up: Cards

class Counted(_Struct):
    scenes: Scene

class Pairs(_Struct):
    any: Scene
    start: State
    waiting: Scene
    loose: Scene
    up: Scene
    over: Array
    bottoms: Cards
    grown: int

class Traps(_Struct):
    kept: Pairs
    waiting: Array
    found: int
    tries: Word
    cleared: Array

class CardList(_Struct):
    size: int
    cards: Array

class Tableau(_Struct):
    column: Array
    child: Array
    parent: Array
    bottom: Array

class Node(_Struct):
    key: Word
    details: Word
    parent: int
    chain: int
    queued: int
    length: int
    guess: int
    step: int
    outdone: int
    rated: int

class Child(_Struct):
    node: Node
    bottoms: Cards

class Bundle(_Struct):
    size: int
    born: int
    parents: Array
    least: Array
    children: Child

class Movers(_Struct):
    to_first: Cards
    to_second: Cards

class Queue(_Struct):
    first: Array

class Shuffle(_Struct):
    unseen: Array
    becomes: Array

class Glance(_Struct):
    rising: Cards
    fitting: Cards
    hidden_under: Array

class Attempt(_Struct):
    size: int
    states: State

class Way(_Struct):
    state: State
    parent: int
    chain: int
    placed: Cards
    lifted: Cards

class Breadth(_Struct):
    enough: int
    patience: int
    most: int

class Features(_Struct):
    ordered: int
    others: int
    rows: Array

class Weights(_Struct):
    offset: int

class Horizon(_Struct):
    rising: Cards
    fitting: Cards
    soon: Cards
    wanted: Cards
    showing: Cards
    shown: Cards
    moved: Cards
    risen: Cards

class Brief(_Struct):
    counts_passes: bool
    for_money: bool
    phases: Array

class Notes(_Struct):
    kind: Array
    ease: Array
    depth: Array
    order: Array
    phases: Array
    undrawn: int

class Pen(_Struct):
    next: Array
    first_row: int

class Choice(_Struct):
    end: State
    chance: int
    index: int

class Shortlist(_Struct):
    size: int
    choices: Choice

class Lessons(_Struct):
    features: Features
    chances: Array
    sure: Array
    expected: Array

LineUpPtr: TypeAlias = LineUp
TriedPtr: TypeAlias = Tried
PausePtr: TypeAlias = Pause
ChildPtr: TypeAlias = Child
BundlePtr: TypeAlias = Bundle
AttemptPtr: TypeAlias = Attempt
TuningPtr: TypeAlias = Tuning
LayoutPtr: TypeAlias = Layout
StatePtr: TypeAlias = State
StackPtr: TypeAlias = Stack
EntryPtr: TypeAlias = Entry
UnsettledPtr: TypeAlias = Unsettled
TrailPtr: TypeAlias = Trail
TablePtr: TypeAlias = Table
OutlookPtr: TypeAlias = Outlook
ProgressPtr: TypeAlias = Progress
StepsPtr: TypeAlias = Steps
PathPtr: TypeAlias = Path
ScenePtr: TypeAlias = Scene
PairsPtr: TypeAlias = Pairs
TrapsPtr: TypeAlias = Traps
CardListPtr: TypeAlias = CardList
NodePtr: TypeAlias = Node
WayPtr: TypeAlias = Way
FeaturesPtr: TypeAlias = Features
WeightsPtr: TypeAlias = Weights
HorizonPtr: TypeAlias = Horizon
BriefPtr: TypeAlias = Brief
NotesPtr: TypeAlias = Notes
PenPtr: TypeAlias = Pen
ShortlistPtr: TypeAlias = Shortlist
