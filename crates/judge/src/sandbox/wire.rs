//! What the judge and the launcher say to each other. This file is compiled into both.
#![allow(dead_code, reason = "each side uses one direction")]

use std::io::{self, Read};

/// The launcher's socket to the judge. Descriptors below it pass on to the program.
pub const CONTROL_FD: i32 = 3;
/// The Landlock rules that the program will run under.
pub const RULESET_FD: i32 = 4;
/// Stands for the program's own process id in a seccomp filter, which is built before that is known.
pub const OWN_PID: u32 = 0x7F0E_60E5;
/// More threads than this end a program.
pub const MAX_THREADS: u64 = 128;

/// The judge's orders. Times are in microseconds and sizes in bytes.
pub struct Plan {
    pub cpu: u64,
    pub wall: u64,
    pub resident: u64,
    pub address_space: u64,
    pub stack: u64,
    pub file_size: u64,
    pub folder_size: u64,
    /// Seccomp programs, one BPF instruction to a word.
    pub filters: Vec<Vec<u64>>,
}

/// Why the launcher ended a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breach {
    Cpu = 1,
    Wall,
    Memory,
    Files,
    Threads,
}

/// The launcher's answer.
pub struct Outcome {
    /// Why the program could not be started, as an `errno`, or 0.
    pub error: i32,
    /// As from `wait`.
    pub status: i32,
    pub cpu: u64,
    pub resident: u64,
    pub breach: Option<Breach>,
}

impl Plan {
    pub fn encode(&self) -> Vec<u8> {
        let Plan { cpu, wall, resident, address_space, stack, file_size, folder_size, ref filters } = *self;
        let mut words = vec![cpu, wall, resident, address_space, stack, file_size, folder_size, filters.len() as u64];
        for filter in filters {
            words.push(filter.len() as u64);
            words.extend(filter);
        }
        words.into_iter().flat_map(u64::to_ne_bytes).collect()
    }

    pub fn decode(from: &mut impl Read) -> io::Result<Plan> {
        let [cpu, wall, resident, address_space, stack, file_size, folder_size, count] = words(from)?;
        let filters = (0..count).map(|_| (0..word(from)?).map(|_| word(from)).collect()).collect::<io::Result<_>>()?;
        Ok(Plan { cpu, wall, resident, address_space, stack, file_size, folder_size, filters })
    }
}

impl Outcome {
    pub fn encode(&self) -> Vec<u8> {
        let breach = self.breach.map_or(0, |breach| breach as u64);
        [self.error as u64, self.status as u64, self.cpu, self.resident, breach].map(u64::to_ne_bytes).concat()
    }

    pub fn decode(from: &mut impl Read) -> io::Result<Outcome> {
        let [error, status, cpu, resident, breach] = words(from)?;
        let breaches = [Breach::Cpu, Breach::Wall, Breach::Memory, Breach::Files, Breach::Threads];
        let breach = breaches.into_iter().find(|&known| known as u64 == breach);
        Ok(Outcome { error: error as i32, status: status as i32, cpu, resident, breach })
    }
}

fn word(from: &mut impl Read) -> io::Result<u64> {
    let mut bytes = [0; 8];
    from.read_exact(&mut bytes)?;
    Ok(u64::from_ne_bytes(bytes))
}

fn words<const N: usize>(from: &mut impl Read) -> io::Result<[u64; N]> {
    let mut words = [0; N];
    for slot in &mut words {
        *slot = word(from)?;
    }
    Ok(words)
}
