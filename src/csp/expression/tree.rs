//! The syntax tree of an expression, and its text.
//!
//! A run of operators of one precedence is one node, so a tree is only as deep as its brackets.

use std::fmt;
use std::hash::Hash;

use itertools::{Itertools, chain};

use crate::csp::variables::{Variable, Variables};

/// A name in an expression.
pub(crate) trait Leaf: Clone + Eq + Hash + fmt::Display {
    /// Several names as the arguments of a function, where a run of them may be one word.
    fn words(names: &[&Self]) -> Vec<String> {
        names.iter().map(ToString::to_string).collect()
    }
}

/// A name that refers to a variable.
pub(crate) trait VariableName: Leaf {
    fn variable(&self, variables: &Variables) -> Variable;
}

/// An expression over integers. Anything but 0 is true.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Expression<N> {
    Number(i64),
    Name(N),
    Negative(Box<Self>),
    Not(Box<Self>),
    /// `x + y - z` or `x * y % z`, from left to right.
    Arithmetic(Box<Self>, Vec<(Operator, Self)>),
    /// `x < y <= z`, which is `x < y and y <= z`.
    Comparison(Box<Self>, Vec<(Comparator, Self)>),
    And(Vec<Self>),
    Or(Vec<Self>),
    Call(Function, Vec<Self>),
}

/// Makes a type whose values each have a spelling.
macro_rules! spelled {
    ($name:ident { $($value:ident = $text:literal,)* }) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub(crate) enum $name {
            $($value,)*
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$value),*];

            pub fn text(self) -> &'static str {
                match self { $(Self::$value => $text,)* }
            }
        }
    };
}

spelled!(Operator {
    Plus = "+",
    Minus = "-",
    Times = "*",
    Quotient = "//",
    Remainder = "%",
});

// The parser tries them in this order, so `<=` comes before `<`.
spelled!(Comparator {
    Equal = "==",
    Unequal = "!=",
    AtMost = "<=",
    AtLeast = ">=",
    Less = "<",
    Greater = ">",
});

spelled!(Function {
    Abs = "abs",
    Min = "min",
    Max = "max",
    Sum = "sum",
    Product = "product",
    Distinct = "distinct",
    Count = "count",
    All = "all",
    Any = "any",
});

/// How tightly something binds, from loose to tight.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Atom,
}

impl Operator {
    pub fn level(self) -> Level {
        match self {
            Self::Plus | Self::Minus => Level::Sum,
            _ => Level::Product,
        }
    }
}

impl<N: Leaf> Expression<N> {
    /// What it operates on, from left to right.
    fn operands(&self) -> Vec<&Self> {
        match self {
            Self::Number(_) | Self::Name(_) => Vec::new(),
            Self::Negative(inner) | Self::Not(inner) => vec![inner],
            Self::Arithmetic(first, rest) => chain([&**first], rest.iter().map(|x| &x.1)).collect(),
            Self::Comparison(first, rest) => chain([&**first], rest.iter().map(|x| &x.1)).collect(),
            Self::And(all) | Self::Or(all) | Self::Call(_, all) => all.iter().collect(),
        }
    }

    /// The expression and all those inside it, from left to right.
    pub fn nodes(&self) -> impl Iterator<Item = &Self> {
        let mut open = vec![self];
        std::iter::from_fn(move || {
            let next = open.pop()?;
            open.extend(next.operands().into_iter().rev());
            Some(next)
        })
    }

    /// The numbers and names, from left to right.
    pub fn leaves(&self) -> impl Iterator<Item = &Self> {
        (self.nodes()).filter(|node| matches!(node, Self::Number(_) | Self::Name(_)))
    }

    /// The name that this is.
    pub fn name(&self) -> Option<&N> {
        match self {
            Self::Name(name) => Some(name),
            _ => None,
        }
    }

    /// The names in it, each once.
    pub fn names(&self) -> Vec<&N> {
        self.nodes().filter_map(Self::name).unique().collect()
    }

    /// Whether it has no name.
    pub fn is_constant(&self) -> bool {
        self.nodes().all(|node| node.name().is_none())
    }

    /// Its text as an operand of this level: in brackets, unless it binds more tightly.
    pub fn operand(&self, of: Level) -> impl fmt::Display {
        fmt::from_fn(move |f| match self.needs_brackets(of) {
            true => write!(f, "({self})"),
            false => write!(f, "{self}"),
        })
    }

    /// The most brackets, signs and `not`s around anything in its text.
    pub fn nesting(&self) -> usize {
        let inside = |x: &Self| match self {
            Self::Call(..) => 1,
            Self::Negative(_) => 1 + usize::from(x.needs_brackets(Level::Product)),
            Self::Not(_) => 1 + usize::from(x.needs_brackets(Level::Not)),
            _ => usize::from(x.needs_brackets(self.level())),
        };
        let depths = self.operands().into_iter().map(|x| inside(x) + x.nesting());
        depths.max().unwrap_or(0)
    }

    pub(super) fn needs_brackets(&self, of: Level) -> bool {
        // `not not x` needs none.
        self.level() <= of && (self.level(), of) != (Level::Not, Level::Not)
    }

    fn level(&self) -> Level {
        match self {
            Self::Or(_) => Level::Or,
            Self::And(_) => Level::And,
            Self::Not(_) => Level::Not,
            Self::Comparison(..) => Level::Comparison,
            Self::Arithmetic(_, rest) => rest[0].0.level(),
            _ => Level::Atom,
        }
    }
}

impl<N: Leaf> fmt::Display for Expression<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = self.level();
        let mut put = |sign: &str, x: &Self| match sign {
            "" => write!(f, "{}", x.operand(level)),
            _ => write!(f, " {sign} {}", x.operand(level)),
        };
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Name(name) => write!(f, "{name}"),
            Self::Negative(inner) => write!(f, "-{}", inner.operand(Level::Product)),
            Self::Not(inner) => write!(f, "not {}", inner.operand(level)),
            Self::Arithmetic(first, rest) => {
                put("", first)?;
                rest.iter().try_for_each(|(sign, x)| put(sign.text(), x))
            }
            Self::Comparison(first, rest) => {
                put("", first)?;
                rest.iter().try_for_each(|(sign, x)| put(sign.text(), x))
            }
            Self::And(all) | Self::Or(all) => {
                let word = if level == Level::And { "and" } else { "or" };
                put("", &all[0])?;
                all[1..].iter().try_for_each(|x| put(word, x))
            }
            Self::Call(function, all) => {
                // The value that is counted is no part of a range.
                let (value, rest) = all.split_at(usize::from(*function == Function::Count));
                let words = [list(value), list(rest)].concat();
                write!(f, "{}({})", function.text(), words.join(", "))
            }
        }
    }
}

/// The arguments of a function, with each run of names in its short form.
fn list<N: Leaf>(arguments: &[Expression<N>]) -> Vec<String> {
    let runs = arguments.chunk_by(|x, y| x.name().and(y.name()).is_some());
    let words = runs.flat_map(|run| match run {
        [one] => vec![one.to_string()],
        _ => N::words(&run.iter().filter_map(Expression::name).collect_vec()),
    });
    words.collect()
}
