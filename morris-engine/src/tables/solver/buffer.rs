use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

use super::spare_memory;
use crate::tables::error::TableError;

/// A large array, on huge pages where the system has them, as the solver strides all over it.
pub struct Buffer<T> {
    /// It is there until the buffer is dropped, and may be longer than `bytes`.
    memory: Option<MmapMut>,
    bytes: usize,
    items: PhantomData<T>,
}

impl<T: Pod> Buffer<T> {
    pub fn zeroed(length: usize) -> Result<Self, TableError> {
        let bytes = length * size_of::<T>();
        let refused =
            |_| TableError::TooLarge { resource: "memory", needed: bytes as u64, free: 0 };
        let memory = spare_memory::zeroed(bytes).map_err(refused)?;
        Ok(Self { memory: Some(memory), bytes, items: PhantomData })
    }
}

impl<T> Drop for Buffer<T> {
    fn drop(&mut self) {
        self.memory.take().into_iter().for_each(spare_memory::keep);
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        self.memory.as_ref().map_or(&[], |memory| bytemuck::cast_slice(&memory[..self.bytes]))
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        let Self { memory, bytes, .. } = self;
        memory.as_mut().map_or(&mut [], |memory| bytemuck::cast_slice_mut(&mut memory[..*bytes]))
    }
}
