//! Rules to Cranelift's IR.
//!
//! Lowering is partial evaluation. Each expression becomes a [`Val`] that says what is known of it: the range of a
//! number, the elements of a short list, the place of a list in the key. Checks that those facts settle are not
//! emitted, and a collection is built in the arena only when a routine needs its address.

mod builtins;
mod control;
mod expressions;
mod generators;
mod keys;
mod moves;
mod numbers;
mod sequences;
mod sets;
mod values;

use cranelift_codegen::ir::{self, AbiParam, InstBuilder, types::I64};
use cranelift_codegen::isa::{CallConv, TargetFrontendConfig};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use foregone_rules::{Arith, Game, Local, Program, Statement};
use rustc_hash::FxHashMap;

use crate::Effort;
use crate::layout::{Layout, Shape};
use crate::runtime::{Constants, Status};
use control::Label;
use keys::Key;
use numbers::Num;
use values::Val;

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Absent {
    /// Control never gets past it. The current block is finished.
    Unreachable,
    /// It was being evaluated on the chance that it is needed, but could fail or take time.
    Unsafe,
}

type Lowered<T = ()> = Result<T, Absent>;

/// A function to compile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Entry {
    Expand,
    MarkEnds,
    /// A `def` that is not inlined. It takes its arguments, then the position variables that it reads.
    Function(usize),
}

/// What the functions of one [`Code`](crate::Code) share.
pub(crate) struct Unit<'a> {
    game: &'a Game,
    layout: &'a Layout,
    effort: Effort,
    /// Whether the code is lowered only to learn what the moves store.
    forecasting: bool,
    pub constants: Constants,
    /// The functions called for so far. A function's place here is its number in the module.
    pub entries: Vec<Entry>,
    /// Whether each `def` is inlined, once that is decided.
    inlined: Vec<Option<bool>>,
    /// The shape of each constant collection, by address.
    constant_shapes: FxHashMap<i64, Shape>,
    /// Bounds on what the moves store in each position variable.
    stored: Vec<Shape>,
}

/// The state of lowering one function.
struct Lowering<'a, 'f> {
    unit: &'f mut Unit<'a>,
    program: &'a Program,
    builder: FunctionBuilder<'f>,
    context: ir::Value,
    /// The key that is being expanded.
    source: Key,
    position: Vec<Val<'a>>,
    locals: Vec<(Local, Val<'a>)>,
    /// Lists of numbers that are known to ascend.
    orders: Vec<Vec<Num>>,
    /// The operands of each `min` and `max`.
    extremes: FxHashMap<ir::Value, (Arith, Num, Num)>,
    /// Whether each label has been jumped to.
    reached: Vec<bool>,
    /// The blocks that return with each status, made on demand.
    exits: Vec<(Status, Label)>,
    /// Whether evaluation is on the chance that it is needed, so that it may not fail, branch or allocate.
    speculating: bool,
    /// How many allocations have been emitted; a loop whose body has none need not free anything.
    allocations: usize,
    /// At most how often the loops under way repeat the current code.
    repeats: u64,
    /// How many copies of the current code the unrolled loops under way make.
    copies: usize,
}

/// The words in one entry of the successor buffer.
pub(crate) fn stride(program: &Program, layout: &Layout) -> usize {
    let mut statements = program.moves.iter().flat_map(|rule| &rule.body);
    let linked = statements.any(|statement| !matches!(statement, Statement::Let(..) | Statement::Assign(..)));
    layout.words() + if linked { 2 } else { 0 }
}

/// Bounds on what one move can store in each variable, from any position that `layout` covers.
pub(crate) fn stored_shapes(game: &Game, layout: &Layout) -> Vec<Shape> {
    let mut unit = Unit { forecasting: true, ..Unit::new(game, layout, Effort::Quick) };
    unit.build(Entry::Expand, CallConv::SystemV, None);
    unit.stored
}

impl<'a> Unit<'a> {
    pub fn new(game: &'a Game, layout: &'a Layout, effort: Effort) -> Self {
        let (inlined, stored) = (vec![None; game.program.functions.len()], vec![Shape::Empty; layout.fields.len()]);
        let (constants, entries, constant_shapes) = Default::default();
        Self { game, layout, effort, forecasting: false, constants, entries, inlined, constant_shapes, stored }
    }

    /// The number of `entry`, which will be compiled if it is new.
    pub fn number(&mut self, entry: Entry) -> usize {
        self.entries.iter().position(|&known| known == entry).unwrap_or_else(|| {
            self.entries.push(entry);
            self.entries.len() - 1
        })
    }

    pub fn lower(&mut self, entry: Entry, target: TargetFrontendConfig) -> ir::Function {
        self.build(entry, target.default_call_conv, Some(target))
    }

    /// The position variables that a `def` reads.
    fn captures(&self, function: usize) -> Vec<usize> {
        let program = &self.game.program;
        program.variables_read(&program.functions[function].body).collect()
    }

    fn build(&mut self, entry: Entry, convention: CallConv, target: Option<TargetFrontendConfig>) -> ir::Function {
        let program = &*self.game.program;
        let arguments = match entry {
            Entry::Expand => 1,
            Entry::MarkEnds => 4,
            Entry::Function(index) => program.functions[index].parameters.len() + self.captures(index).len(),
        };
        let mut function = ir::Function::with_name_signature(Default::default(), signature(convention, arguments));
        let mut scratch = FunctionBuilderContext::new();
        let mut builder = FunctionBuilder::new(&mut function, &mut scratch);
        let start = builder.create_block();
        builder.append_block_params_for_function_params(start);
        builder.switch_to_block(start);
        builder.seal_block(start);
        let parameters = builder.block_params(start).to_vec();
        let mut lowering = Lowering {
            unit: self,
            program,
            builder,
            context: parameters[0],
            source: Key::Memory(parameters[0]),
            position: vec![Val::Scalar(Num::ZERO); program.position.len()],
            locals: Vec::new(),
            orders: Vec::new(),
            extremes: FxHashMap::default(),
            reached: Vec::new(),
            exits: Vec::new(),
            speculating: false,
            allocations: 0,
            repeats: 1,
            copies: 1,
        };
        let result = match entry {
            Entry::Expand => lowering.expand(parameters[1]).map(|()| Num::ZERO),
            Entry::MarkEnds => lowering.mark_ends(&parameters[1..]).map(|()| Num::ZERO),
            Entry::Function(index) => lowering.function(index, &parameters[1..]),
        };
        if let Ok(result) = result {
            let result = lowering.ssa(result);
            lowering.builder.ins().return_(&[result]);
        }
        lowering.finish_exits();
        if let Some(target) = target {
            lowering.builder.finalize(target);
        }
        function
    }
}

/// Every function takes the context and some words, and returns a word.
fn signature(convention: CallConv, arguments: usize) -> ir::Signature {
    ir::Signature {
        params: vec![AbiParam::new(I64); 1 + arguments],
        returns: vec![AbiParam::new(I64)],
        call_conv: convention,
    }
}
