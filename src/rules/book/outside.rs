//! Numbers outside the board. Their cells run from edge to edge, starting at the number.

use crate::grid::{Cell, Layout};
use crate::rules::definition::look::{Badge, Look, Rgb};
use crate::rules::definition::names::{FPuzzles, FPuzzlesItem, Names};
use crate::rules::definition::{
    Definition, Extras, Form, Instance, Judge, Lowerer, Numbers, Reach, WITHOUT_REPEATS, require,
};

pub static LITTLE_KILLER: Definition = Definition {
    name: "little-killer",
    meaning: "the diagonal adds up to the clue",
    form: Form::Slant,
    numbers: Numbers::One,
    look: Look::Outside(Badge::Arrow),
    names: Names::fpuzzles(FPuzzles::List("littlekillersum", FPuzzlesItem::Slant))
        .iss(&["LittleKiller"])
        .sign("little-killer (a number with an arrow)"),
    check: |judge, clue| judge.adds_up(&clue.cells, clue.value),
    lower: |lowerer, clue| lowerer.sum(lowerer.terms(1, &clue.cells), clue.value),
    extras: Extras {
        total: |_, clue| Some(clue.value),
        ..Extras::NONE
    },
};

/// For the rules that count on their row or column holding each digit once.
const ON_A_UNIT: Extras = Extras {
    fits: |layout: &Layout, clue| {
        require(!layout.has_repeats(), WITHOUT_REPEATS)?;
        let [first, last] = clue.ends();
        let is_unit = clue.cells.len() == layout.size().get() && layout.share_a_grid(first, last);
        require(is_unit, "needs a row or column with a cell for each digit")
    },
    ..Extras::NONE
};

pub static SANDWICH: Definition = Definition {
    name: "sandwich",
    meaning: "the digits between the smallest and the largest add up to the clue",
    form: Form::Across,
    numbers: Numbers::One,
    look: Look::Outside(Badge::None),
    names: Names::fpuzzles(FPuzzles::List("sandwichsum", FPuzzlesItem::Outside))
        .iss(&["Sandwich"])
        .sign("sandwich (a plain number outside)"),
    check: |judge, clue| {
        let (cells, digits) = (&clue.cells, judge.context.digits());
        let place = |value| cells.iter().position(|&c| judge.value(c) == Some(value));
        if let (Some(a), Some(b)) = (place(digits.lowest()), place(digits.highest())) {
            let (a, b) = (a.min(b), a.max(b));
            let filling = judge.sum(&cells[a + 1..b]);
            judge.equal(&cells[a..=b], [filling, (clue.value, clue.value)]);
        }
    },
    lower: |lowerer, clue| {
        if !sandwich_cases(lowerer, clue) {
            sandwich_automaton(lowerer, clue);
        }
    },
    extras: ON_A_UNIT,
};

/// The smallest digit and the largest are the crusts of a sandwich.
fn is_crust(lowerer: &Lowerer, value: usize) -> bool {
    let digits = lowerer.context.digits();
    value == digits.lowest() || value == digits.highest()
}

/// The state is where the line has got to, and between the crusts the sum so far.
fn sandwich_automaton(lowerer: &Lowerer, clue: &Instance) {
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    enum State {
        Before,
        Inside { crust: usize, sum: usize },
        After,
    }
    use State::{After, Before, Inside};
    let total = clue.value;
    let step = |state, _, value| match (state, is_crust(lowerer, value)) {
        (Before, true) => Some(Inside {
            crust: value,
            sum: 0,
        }),
        (Inside { crust, sum }, true) => (value != crust && sum == total).then_some(After),
        (Inside { crust, sum }, false) => {
            let sum = sum + value;
            (sum <= total).then_some(Inside { crust, sum })
        }
        (After, true) => None,
        (outside, false) => Some(outside),
    };
    lowerer.automaton(&clue.cells, &[clue.value], Before, step, |state| {
        state == After
    });
}

/// The filling may have any length and start anywhere that leaves room for the crusts.
fn sandwich_cases(lowerer: &Lowerer, clue: &Instance) -> bool {
    let (n, crusts) = (clue.cells.len(), lowerer.those(|v| is_crust(lowerer, v)));
    let fillings = (0..n - 1).flat_map(|length| (1..n - length).map(move |at| at..at + length));
    let options = fillings.map(|places| {
        (
            places,
            [crusts, lowerer.domain().all() - crusts],
            clue.value,
        )
    });
    lowerer.stretch(&clue.cells, &[clue.value], options)
}

pub static X_SUM: Definition = Definition {
    name: "x-sum",
    meaning: "the first X digits add up to the clue, X being the first",
    form: Form::Across,
    numbers: Numbers::One,
    look: Look::Outside(Badge::Tile(Rgb(0xffe9a8))),
    names: Names::fpuzzles(FPuzzles::List("xsum", FPuzzlesItem::Outside))
        .drawn_as("X Sum")
        .iss(&["XSum"]),
    check: |judge, clue| {
        if let Some(x) = judge.value(clue.cells[0]) {
            match clue.cells.get(..x) {
                Some([]) if clue.value == 0 => {}
                Some([]) | None => judge.report(&clue.cells[..1]),
                Some(first) => judge.adds_up(first, clue.value),
            }
        }
    },
    lower: |lowerer, clue| {
        if !x_sum_cases(lowerer, clue) {
            x_sum_automaton(lowerer, clue);
        }
    },
    extras: ON_A_UNIT,
};

/// The state is X, or 0 once X digits are read, and their sum so far.
fn x_sum_automaton(lowerer: &Lowerer, clue: &Instance) {
    let step = |(x, sum), place, value| {
        let x = if place == 0 { value } else { x };
        match x {
            0 => Some((0, sum)),
            _ if sum + value > clue.value => None,
            _ => Some((if place + 1 == x { 0 } else { x }, sum + value)),
        }
    };
    lowerer.automaton(&clue.cells, &[clue.value], (0, 0), step, |state| {
        state == (0, clue.value)
    });
}

/// For each X, the X - 1 cells after the first add up to the rest of the clue.
fn x_sum_cases(lowerer: &Lowerer, clue: &Instance) -> bool {
    let digits = lowerer.context.digits();
    let largest = digits.highest().min(clue.cells.len()).min(clue.value);
    let rest = |x: usize| {
        let digits = [lowerer.those(|v| v == x), lowerer.those(|v| v != x)];
        (1..x.max(1), digits, clue.value - x)
    };
    lowerer.stretch(
        &clue.cells,
        &[clue.value],
        (digits.lowest()..=largest).map(rest),
    )
}

pub static SKYSCRAPER: Definition = Definition {
    name: "skyscraper",
    meaning: "the clue counts the digits that are larger than all before them",
    form: Form::Across,
    numbers: Numbers::One,
    look: Look::Outside(Badge::Tile(Rgb(0xcdeee9))),
    names: Names::fpuzzles(FPuzzles::List("skyscraper", FPuzzlesItem::Outside))
        .drawn_as("Skyscraper")
        .iss(&["Skyscraper"])
        .aliases(&["towers"]),
    check: |judge, clue| {
        let seen = visible(judge, &clue.cells);
        judge.equal(&clue.cells, [seen, (clue.value, clue.value)]);
    },
    // An automaton whose state is the greatest height so far, and how many have been seen.
    lower: |lowerer, clue| {
        let step = |(tallest, seen): (usize, usize), place, value| {
            let height = value + 1 - lowerer.context.digits().lowest();
            let next = tallest.max(height);
            // Where the heights are known to differ, the greatest of k is at least k.
            let could_differ = height != tallest && next > place;
            (could_differ || lowerer.peers.is_none())
                .then_some((next, seen + usize::from(height > tallest)))
        };
        lowerer.automaton(&clue.cells, &[clue.value], (0, 0), step, |(_, seen)| {
            seen == clue.value
        });
    },
    extras: ON_A_UNIT,
};

/// How many cells can be larger than all before them.
fn visible(judge: &Judge, cells: &[Cell]) -> Reach {
    let highest = Some(judge.context.digits().highest());
    let (mut tallest, mut is_after_blank, mut least, mut most) = (None, false, 0, 0);
    for value in cells.iter().map(|&cell| judge.value(cell)) {
        if value.is_none() {
            is_after_blank = true;
            most += usize::from(tallest < highest);
        } else if value > tallest {
            tallest = value;
            least += usize::from(!is_after_blank);
            most += 1;
        }
    }
    (least, most)
}

pub static NUMBERED_ROOM: Definition = Definition {
    name: "numbered-room",
    meaning: "the clue is the digit in the Xth cell, X being the first",
    form: Form::Across,
    numbers: Numbers::One,
    look: Look::Outside(Badge::Tile(Rgb(0xfad2d2))),
    names: Names::NONE.iss(&["NumberedRoom"]),
    check: |judge, clue| {
        if let Some(x) = judge.value(clue.cells[0]) {
            match x.checked_sub(1).and_then(|place| clue.cells.get(place)) {
                Some(&room) => judge.pair([clue.cells[0], room], |_, held| held == clue.value),
                None => judge.report(&clue.cells[..1]),
            }
        }
    },
    // A relation between the first cell and each room.
    lower: |lowerer, clue| {
        let (first, rooms) = (clue.cells[0], 1..=clue.cells.len());
        lowerer.restrict(&[first], |x| rooms.contains(&x));
        for (number, &room) in (1..).zip(&clue.cells) {
            // If the line is known to hold the clue only once, the converse is true as well.
            let is_once = lowerer.all_differ(&clue.cells);
            lowerer.relate([[first, room]], |x, held| match is_once {
                true => (x == number) == (held == clue.value),
                false => x != number || held == clue.value,
            });
        }
    },
    extras: Extras::NONE,
};
