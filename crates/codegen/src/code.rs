//! Turning lowered functions into executable memory.

use std::sync::Arc;

use cranelift_codegen::settings::{self, Configurable};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{FuncId, Module, default_libcall_names};
use foregone_rules::{Error, Game, Result, limits};

use crate::Layout;
use crate::lower::{self, Entry, Unit};
use crate::runtime::{Constants, Context};

/// How hard the compiler works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// For a search that may be over in a millisecond.
    Quick,
    /// Unrolled and optimised, for one that is not.
    Thorough,
}

type Expand = unsafe extern "C" fn(*mut Context, *const u64);
type MarkEnds = unsafe extern "C" fn(*mut Context, u64, *const u64, *mut u8, usize);

/// A game's rules as native code, for one layout.
pub struct Code {
    pub(crate) expand: Expand,
    pub(crate) mark_ends: Option<MarkEnds>,
    pub(crate) key_words: usize,
    pub(crate) stride: usize,
    /// The stack that the deepest allowed recursion needs, or 0 if nothing recurses.
    pub(crate) stack_bytes: usize,
    _memory: Memory,
    _constants: Constants,
}

/// Frees a module's code, which Cranelift would otherwise leak.
struct Memory(Option<JITModule>);

// SAFETY: a finished module is touched again only to be dropped.
unsafe impl Sync for Memory {}

impl Drop for Memory {
    fn drop(&mut self) {
        // SAFETY: the function pointers live in the `Code` that is being dropped, so none is called again.
        self.0.take().into_iter().for_each(|module| unsafe { module.free_memory() });
    }
}

impl Code {
    /// Compiles what [`Machine::expand`](crate::Machine::expand) runs. `game` should be
    /// [specialised](Game::specialised).
    pub fn new(game: &Game, layout: &Layout, effort: Effort) -> Result<Arc<Code>> {
        Self::compile(game, layout, effort, false)
    }

    /// Also compiles what [`Machine::mark_ends`](crate::Machine::mark_ends) runs, for a one-word layout.
    pub fn with_marks(game: &Game, layout: &Layout, effort: Effort) -> Result<Arc<Code>> {
        Self::compile(game, layout, effort, layout.words() == 1 && game.program.ends.len() <= u8::MAX.into())
    }

    /// The words in one entry of [`Entries`](crate::Entries).
    pub fn stride(&self) -> usize {
        self.stride
    }

    fn compile(game: &Game, layout: &Layout, effort: Effort, marks: bool) -> Result<Arc<Code>> {
        let mut memory = Memory(None);
        let module = memory.0.insert(module(effort)?);
        let mut unit = Unit::new(game, layout, effort);
        let (mut context, mut largest_frame) = (module.make_context(), 0);
        unit.number(Entry::Expand);
        let marks = marks.then(|| unit.number(Entry::MarkEnds));
        let mut ids = Vec::<FuncId>::new();
        while let Some(&entry) = unit.entries.get(ids.len()) {
            context.clear();
            context.func = unit.lower(entry, module.target_config());
            // Functions are declared in the order of their numbers, which is how they call each other.
            let id = module.declare_anonymous_function(&context.func.signature).map_err(failed)?;
            module.define_function(id, &mut context).map_err(failed)?;
            if let (Entry::Function(_), Some(compiled)) = (entry, context.compiled_code()) {
                largest_frame =
                    largest_frame.max(64 + compiled.buffer.frame_layout().map_or(0, |frame| frame.frame_to_fp_offset));
            }
            ids.push(id);
            game.budget.check()?;
        }
        module.finalize_definitions().map_err(failed)?;
        let address = |number: usize| module.get_finalized_function(ids[number]);
        Ok(Arc::new(Code {
            // SAFETY: the function was lowered with this signature, in the platform's calling convention.
            expand: unsafe { std::mem::transmute::<*const u8, Expand>(address(0)) },
            // SAFETY: likewise.
            mark_ends: marks.map(|number| unsafe { std::mem::transmute::<*const u8, MarkEnds>(address(number)) }),
            key_words: layout.words(),
            stride: lower::stride(&game.program, layout),
            stack_bytes: if largest_frame == 0 { 0 } else { largest_frame as usize * limits::CALL_DEPTH + (256 << 10) },
            _memory: memory,
            _constants: unit.constants,
        }))
    }
}

fn module(effort: Effort) -> Result<JITModule> {
    let mut flags = settings::builder();
    let level = if effort == Effort::Quick { "none" } else { "speed" };
    let verify = if cfg!(debug_assertions) { "true" } else { "false" };
    for (name, value) in [
        ("opt_level", level),
        ("enable_verifier", verify),
        ("unwind_info", "false"),
        ("enable_probestack", "true"),
        ("probestack_strategy", "inline"),
    ] {
        flags.set(name, value).map_err(failed)?;
    }
    let isa = cranelift_native::builder().map_err(failed)?.finish(settings::Flags::new(flags)).map_err(failed)?;
    Ok(JITModule::new(JITBuilder::with_isa(isa, default_libcall_names())))
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Error::too_large(format!("cannot compile these rules for this machine: {cause}"))
}
