//! The functions that compiled code calls: the built-ins on words, and the services of the context.

use std::cmp::Ordering;
use std::iter::repeat_n;

use foregone_rules::builtins::{numbers, sequences};
use foregone_rules::{Builtin, Type};

use super::{Context, Status};

/// A routine reports failure in the context's status, and its result is then meaningless.
pub(crate) type Routine = extern "C" fn(&mut Context, Word, Word, Word, Word) -> i64;

/// An argument from compiled code. Only compiled code can make one, and the type checker has matched it to the
/// routine's parameter; that is what makes reading through it sound.
#[derive(Clone, Copy, PartialEq)]
#[repr(transparent)]
pub(crate) struct Word(i64);

impl Word {
    /// The elements of a collection. Nothing is freed while a routine runs.
    fn items<'a>(self) -> &'a [Word] {
        let length = std::ptr::with_exposed_provenance::<Word>(self.0 as usize);
        // SAFETY: the word is a collection: its length, followed by that many words.
        unsafe { std::slice::from_raw_parts(length.add(1), length.read().0 as usize) }
    }

    fn words(self) -> impl DoubleEndedIterator<Item = i64> + Clone {
        self.items().iter().map(|item| item.0)
    }

    fn count(self) -> usize {
        self.items().len()
    }

    fn ty<'a>(self) -> &'a Type {
        // SAFETY: the word is the address of a type among the constants, which outlive the code.
        unsafe { &*std::ptr::with_exposed_provenance(self.0 as usize) }
    }

    fn natural(self) -> Option<u64> {
        self.0.try_into().ok()
    }
}

fn order(a: Word, b: Word, ty: &Type) -> Ordering {
    let types = |place: usize| match ty {
        Type::Tuple(fields) => &fields[place],
        _ => ty.element().unwrap_or(&Type::Int),
    };
    if a == b || matches!(ty, Type::Int | Type::Nat | Type::Bool | Type::Never) {
        return a.0.cmp(&b.0);
    }
    let mut orders = a.items().iter().zip(b.items()).enumerate().map(|(place, (&a, &b))| order(a, b, types(place)));
    orders.find(|order| order.is_ne()).unwrap_or(a.count().cmp(&b.count()))
}

impl Context {
    /// The elements of `items` in ascending order, without repeats if `distinct`.
    fn sort(&mut self, items: Word, ty: &Type, distinct: bool) -> Option<i64> {
        let start = self.pile.len();
        items.words().try_for_each(|item| self.push(item))?;
        let mut pile = std::mem::take(&mut self.pile);
        if ty.is_integer() {
            pile[start..].sort_unstable();
        } else {
            pile[start..].sort_unstable_by(|&a, &b| order(Word(a), Word(b), ty));
        }
        let mut last = None;
        let fresh =
            |&item: &i64| !distinct || last.replace(Word(item)).is_none_or(|last| order(last, Word(item), ty).is_ne());
        let sorted = self.collection(items.count(), pile.drain(start..).filter(fresh));
        self.pile = pile;
        sorted
    }

    /// The list of all ways to pick one of each of `options`.
    fn choices<I: Iterator<Item = i64>>(
        &mut self,
        options: impl ExactSizeIterator<Item = usize>,
        way: impl Fn(usize, usize) -> I,
    ) -> Option<i64> {
        let (width, start) = (options.len(), self.pile.len());
        let count = sequences::count_choices(options)?;
        (0..count).try_for_each(|number| self.collection(width, way(number, count)).and_then(|way| self.push(way)))?;
        self.gather(start)
    }

    fn explore<T>(
        &mut self,
        graph: Word,
        start: Word,
        allowed: impl Fn(i64) -> bool,
        read: impl FnOnce(&mut Self, &[Option<u32>]) -> Option<T>,
    ) -> Option<T> {
        self.work(graph.count())?;
        let mut explorer = std::mem::take(&mut self.explorer);
        let distances = explorer.distances(graph.count(), start.0, |vertex| graph.items()[vertex].words(), allowed);
        let result = distances.ok().and_then(|distances| read(self, distances));
        self.explorer = explorer;
        result
    }
}

/// Defines routines from bodies that return `Option<i64>`, where `None` is a fault unless the status says otherwise.
macro_rules! routines {
    ($($(#[$doc:meta])* $name:ident($context:pat $(, $arg:ident)*) $body:block)*) => {$(
        $(#[$doc])*
        pub(crate) extern "C" fn $name(context: &mut Context, a: Word, b: Word, c: Word, d: Word) -> i64 {
            #[inline(always)]
            fn run($context: &mut Context, [$($arg,)* ..]: [Word; 4]) -> Option<i64> $body
            run(context, [a, b, c, d]).unwrap_or_else(|| {
                if context.status == Status::Running {
                    context.status = Status::Fault;
                }
                0
            })
        }
    )*};
}

routines! {
    poll(context) { context.work(0).map(|()| 0) }
    allocate(context, len) { context.allocate(len.0 as usize).map(|address| address.expose_provenance() as i64) }
    pile_height(context) { Some(context.pile.len() as i64) }
    /// Adds an element to the collection that began when the pile was `start` high.
    push(context, item, start) {
        (context.pile.len() - start.0 as usize != foregone_rules::limits::ELEMENTS).then_some(())?;
        context.push(item.0).map(|()| 0)
    }
    gather(context, start) { context.gather(start.0 as usize) }
    /// Hands the buffered successors to the sink.
    drain(context) {
        // SAFETY: `Machine::expand` keeps the sink alive during the run, and code has filled the buffer up to `cursor`.
        let wanted = unsafe {
            (*context.sink?)(std::slice::from_raw_parts(context.buffer, context.cursor.offset_from_unsigned(context.buffer)))
        };
        context.cursor = context.buffer;
        context.status = if wanted { Status::Running } else { Status::Cut };
        Some(0)
    }

    power(_, base, exponent) {
        // Only the parity of a large exponent matters to -1, 0 and 1, and any other base overflows.
        let exponent = exponent.natural()?;
        base.0.checked_pow(exponent.min(64 + exponent % 2) as u32)
    }
    gcd(_, a, b) { num_integer::gcd(a.0.unsigned_abs(), b.0.unsigned_abs()).try_into().ok() }
    isqrt(_, n) { n.0.checked_isqrt() }
    is_prime(_, n) { Some(n.natural().is_some_and(numbers::is_prime).into()) }
    reverse_digits(_, n) { numbers::reverse_digits(n.natural()?).try_into().ok() }
    digits(context, n, base) {
        let (mut digits, mut first) = ([0; 64], 64);
        let keep = |digit| {
            first -= 1;
            digits[first] = digit as i64;
        };
        match (n.natural()?, base.natural().filter(|&base| base >= 2)?) {
            // With the base spelled out, its divisions become multiplications.
            (n, 10) => numbers::digits_backwards(n, 10).for_each(keep),
            (n, base) => numbers::digits_backwards(n, base).for_each(keep),
        }
        context.collection(64 - first, digits[first..].iter().copied())
    }
    divisors(context, n) {
        let mut divisors = std::mem::take(&mut context.divisors);
        numbers::divisors(n.natural()?, &mut divisors);
        context.work(100)?;
        let list = context.collection(divisors.len(), divisors.iter().map(|&divisor| divisor as i64));
        context.divisors = divisors;
        list
    }
    powers(context, base, n) {
        context.collection(63, numbers::powers(base.natural()?, n.natural().unwrap_or(0)).map(|power| power as i64))
    }
    parse_int(_, text) {
        let letters = text.words().map(|letter| char::from_u32(letter as u32));
        letters.collect::<Option<String>>()?.parse().ok()
    }
    to_string(context, n) { context.collection(20, itoa::Buffer::new().format(n.0).bytes().map(i64::from)) }

    /// -1, 0 or 1.
    compare(_, a, b, ty) { Some(order(a, b, ty.ty()) as i64) }
    slice(context, whole, start, stop, step) {
        let places = sequences::slice_places(whole.count(), start.0, stop.0, Some(step.0).filter(|&step| step != 0)?);
        context.collection(places.len(), places.map(|place| whole.items()[place].0))
    }
    reverse(context, whole) { context.collection(whole.count(), whole.words().rev()) }
    repeat(context, whole, times) {
        context.collection(whole.count().saturating_mul(times.0.max(0) as usize), whole.words().cycle())
    }
    substring(context, whole, part) {
        context.work(whole.count())?;
        Some(sequences::find(whole.items(), part.items()).is_some().into())
    }
    has_member(_, set, item, ty) {
        Some(set.items().binary_search_by(|&member| order(member, item, ty.ty())).is_ok().into())
    }
    sorted(context, items, ty) { context.sort(items, ty.ty(), false) }
    set(context, items, ty) { context.sort(items, ty.ty(), true) }
    /// `which` is an index into [`SET_OPERATIONS`].
    merge(context, a, b, ty, which) {
        let merged = sequences::merge(SET_OPERATIONS[which.0 as usize], a.items(), b.items(), |&a, &b| order(a, b, ty.ty()));
        context.collection(a.count() + b.count(), merged.map(|item| item.0))
    }
    subsets(context, whole) {
        context.choices(repeat_n(2, whole.count()), |number, _| sequences::subset(whole.items(), number).map(|item| item.0))
    }
    product(context, whole) {
        let factors = whole.items().iter().map(|factor| factor.items());
        let way = |number, count| sequences::choice(factors.clone(), number, count).map(|item| item.0);
        context.choices(factors.clone().map(<[_]>::len), way)
    }
    strings(context, alphabet, length) {
        let length = length.natural().filter(|&length| length <= foregone_rules::limits::ELEMENTS as u64)? as usize;
        let way = |number, count| sequences::choice(repeat_n(alphabet.items(), length), number, count).map(|letter| letter.0);
        context.choices(repeat_n(alphabet.count(), length), way)
    }
    dist(context, graph, from, to) {
        context.explore(graph, from, |_| true, |_, distances| distances.get(to.natural()? as usize)?.map(i64::from))
    }
    reachable(context, graph, from, allowed) {
        let allowed = |vertex| allowed.items().binary_search_by_key(&vertex, |member| member.0).is_ok();
        context.explore(graph, from, allowed, |context, distances| {
            let reached = (0..).zip(distances).filter_map(|(vertex, distance)| distance.and(Some(vertex)));
            context.collection(distances.len(), reached)
        })
    }
    locate(context, grid, part) {
        let place = sequences::locate(grid.items().iter().map(|row| row.items()), part.items())?;
        context.collection(2, place.into_iter().map(|coordinate| coordinate as i64))
    }
}

pub(crate) const SET_OPERATIONS: [Builtin; 3] = [Builtin::Union, Builtin::Intersection, Builtin::Difference];
