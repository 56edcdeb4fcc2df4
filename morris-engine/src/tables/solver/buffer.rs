use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

use crate::tables::error::TableError;

/// A large array, on huge pages where the system has them, as the solver strides all over it.
pub struct Buffer<T> {
    memory: MmapMut,
    items: PhantomData<T>,
}

impl<T: Pod> Buffer<T> {
    pub fn zeroed(length: usize) -> Result<Self, TableError> {
        let bytes = length * size_of::<T>();
        let refused =
            |_| TableError::TooLarge { resource: "memory", needed: bytes as u64, free: 0 };
        let memory = MmapMut::map_anon(bytes).map_err(refused)?;
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Self { memory, items: PhantomData })
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.memory)
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.memory)
    }
}
