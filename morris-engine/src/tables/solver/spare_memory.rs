//! Reuses the memory of dropped buffers. A solve goes through a hundred gigabytes of them, and
//! clearing old pages is several times as quick as getting new ones.
//!
//! Only Linux can resize a mapping, so other systems keep nothing.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;
/// Smaller buffers are not worth keeping.
const LEAST_KEPT: usize = 4 * HUGE_PAGE;

static SPARE: Mutex<Vec<MmapMut>> = Mutex::new(Vec::new());

fn spare() -> MutexGuard<'static, Vec<MmapMut>> {
    SPARE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Gives all spare memory back to the system when it is dropped.
pub struct Release;

impl Drop for Release {
    fn drop(&mut self) {
        spare().clear();
    }
}

pub fn keep(memory: MmapMut) {
    if cfg!(target_os = "linux") && memory.len() >= LEAST_KEPT {
        spare().push(memory);
    }
}

/// At least so many bytes.
#[cfg(target_os = "linux")]
pub fn zeroed(bytes: usize) -> io::Result<MmapMut> {
    use rayon::prelude::*;

    let bytes = if bytes < LEAST_KEPT { bytes } else { bytes.next_multiple_of(HUGE_PAGE) };
    let Some(mut memory) = take_nearest(bytes) else {
        let memory = MmapMut::map_anon(bytes)?;
        let _ = memory.advise(memmap2::Advice::HugePage);
        return Ok(memory);
    };
    let used = memory.len().min(bytes);
    // SAFETY: the mapping is anonymous, so there is no file whose end it could pass.
    unsafe { memory.remap(bytes, memmap2::RemapOptions::new().may_move(true))? };
    memory[..used].par_chunks_mut(HUGE_PAGE).for_each(|page| page.fill(0));
    Ok(memory)
}

#[cfg(not(target_os = "linux"))]
pub fn zeroed(bytes: usize) -> io::Result<MmapMut> {
    MmapMut::map_anon(bytes)
}

/// The spare mapping that is nearest in size. For what it lacks, as much of the others is given
/// back, so that the large buffers never take more than they would without spares.
#[cfg(target_os = "linux")]
fn take_nearest(bytes: usize) -> Option<MmapMut> {
    if bytes < LEAST_KEPT {
        return None;
    }
    let mut spare = spare();
    spare.sort_by_key(|memory| memory.len().abs_diff(bytes));
    let nearest = (!spare.is_empty()).then(|| spare.remove(0))?;
    let mut covered = nearest.len();
    while covered < bytes
        && let Some(other) = spare.pop()
    {
        covered += other.len();
    }
    Some(nearest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_comes_back_zeroed_at_any_size() {
        let _release = Release;
        for bytes in [2 * LEAST_KEPT, 3 * LEAST_KEPT + 1, LEAST_KEPT, 100] {
            let mut memory = zeroed(bytes).unwrap();
            assert!(memory.len() >= bytes && memory.iter().all(|&byte| byte == 0), "{bytes}");
            memory.fill(0xFF);
            keep(memory);
        }
    }
}
